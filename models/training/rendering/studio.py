"""Clothed figures drawn in any pose: Anny's body meshes, painted at random and rasterised with OpenGL."""

from dataclasses import dataclass

import anny
import cv2
import moderngl
import numpy as np
import torch
from torch import Tensor

from kinelift.arrays import Array, length, unit
from kinelift.body import skeleton
from kinelift.models.training import rotations
from kinelift.models.training.data import motion

SIDE = 384
AT = {name: index for index, name in enumerate(motion.NAMES)}
SIDES = ("left", "right")
LIMB_BONES = {"upperarm": ("shoulder", "elbow"), "lowerarm": ("elbow", "wrist")}
LIMB_BONES |= {"thigh": ("hip", "knee"), "calf": ("knee", "ankle")}
SEGMENTS = ["pelvis", "chest", "neck", "head"] + [f"{bone}_{s}" for s in "lr" for bone in (*LIMB_BONES, "foot")]

VERTEX_SHADER = """#version 330
in vec3 position, normal, colour, rest; in float cloth; uniform float focal;
out vec3 n, c, r; out float k;
void main() {
    n = normal; c = colour; r = rest; k = cloth;
    gl_Position = vec4(position.xy * focal, position.z - 0.4, position.z);
}"""
FRAGMENT_SHADER = """#version 330
in vec3 n, c, r; in float k; uniform vec3 sun, weave; uniform float ambient; out vec4 pixel;
void main() {
    vec3 folds = sin(r.yzx * weave + 2.5 * sin(r.zxy * 23.0));
    vec3 normal = normalize(normalize(n) + 0.22 * k * folds);
    float light = ambient * (0.75 - 0.25 * normal.z) + (1.15 - ambient) * max(dot(normal, sun), 0.0);
    pixel = vec4(c * light * (1.0 + 0.12 * k * folds.x * folds.y), 1.0);
}"""


@dataclass(frozen=True)
class Mesh:
    """A standing body of the usual stature: x to its left, y up and z forward."""

    vertices: Array
    normals: Array
    weights: Array  # (vertices, segments)
    points: Tensor  # (24, 3)


class Studio:
    def __init__(self, rng: np.random.Generator, bodies: int = 40) -> None:
        self.rng = rng
        model = anny.Anny(rig="game_engine").float()
        self.faces = model.faces.numpy().astype(np.int32)
        self.meshes = [self._mesh(model) for _ in range(bodies)]
        self.gl = moderngl.create_context(standalone=True, backend="egl")
        self.gl.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.gl.front_face = "cw"
        self.canvas = self.gl.simple_framebuffer((SIDE, SIDE), 4)
        self.canvas.use()
        self.program = self.gl.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self.buffer = self.gl.buffer(reserve=len(self.meshes[0].vertices) * 13 * 4)
        attributes = ("position", "normal", "colour", "rest", "cloth")
        self.shape = self.gl.vertex_array(
            self.program, self.buffer, *attributes, index_buffer=self.gl.buffer(self.faces)
        )

    def photograph(self, poses: Tensor, focals: Array) -> list[Array]:
        """Pictures of one random figure in (count, 24, 3) camera-space poses, at focal lengths in pixels."""
        mesh = self.meshes[self.rng.integers(len(self.meshes))]
        colours, cloth, thickness = self._dress(mesh)
        dressed = np.column_stack([mesh.vertices + mesh.normals * thickness[:, None], np.ones(len(cloth))])
        spread = [(mesh.weights[..., None] * v[:, None]).reshape(len(v), -1) for v in (dressed, mesh.normals)]
        surface, normals = (torch.tensor(values, dtype=torch.float32) for values in spread)
        rows = np.column_stack([mesh.vertices, mesh.normals, colours, mesh.vertices, cloth]).astype(np.float32)
        pictures = []
        for moves, focal in zip(_segment_moves(mesh.points, poses).mT, focals, strict=True):
            rows[:, :3], rows[:, 3:6] = surface @ moves.flatten(0, 1), normals @ moves[:, :3].flatten(0, 1)
            self.buffer.write(rows)
            sun = unit(self.rng.normal((0, -0.8, -0.7), 0.6))
            uniforms = {"focal": 2 * focal / SIDE, "sun": tuple(sun), "weave": tuple(self.rng.uniform(10, 70, 3))}
            for name, value in (uniforms | {"ambient": self.rng.uniform(0.4, 0.9)}).items():
                self.program[name] = value
            self.canvas.clear()
            self.shape.render()
            pictures.append(self._compose(np.frombuffer(self.canvas.read(components=4), np.uint8)))
        return pictures

    def _mesh(self, model: anny.Anny) -> Mesh:
        ranges = {
            "gender": (0, 1),
            "age": (0.6, 0.9),
            "muscle": (0.3, 0.9),
            "weight": (0.3, 0.9),
            "height": (0.35, 0.6),
        }
        with torch.no_grad():
            body = model(phenotype_kwargs={name: self.rng.uniform(*bounds) for name, bounds in ranges.items()})
        vertices, heads = (
            body[key][0].numpy()[:, [0, 2, 1]] * [1, 1, -1] for key in ("rest_vertices", "rest_bone_heads")
        )
        floor, scale = vertices[:, 1].min(), skeleton.STATURE / np.ptp(vertices[:, 1])
        vertices, heads = ((points - [0, floor, 0]) * scale for points in (vertices, heads))
        head = dict(zip(model.bone_labels, heads[:, None], strict=True))
        starts = {
            "shoulder": "upperarm",
            "elbow": "lowerarm",
            "wrist": "hand",
            "hip": "thigh",
            "knee": "calf",
            "ankle": "foot",
        }
        at = {f"{side}_{joint}": head[f"{bone}_{side[0]}"] for side in SIDES for joint, bone in starts.items()}
        crown = np.array([[0, skeleton.STATURE, head["head"][0, 2] - 0.01]])
        at |= {"head": crown, "neck": crown - [0, motion.LENGTHS[skeleton.HEAD], 0]}
        at["spine"] = sum(at[f"{side}_{joint}"] for side in SIDES for joint in ("hip", "shoulder")) / 4
        level = np.eye(3)[None]
        weights = np.zeros((len(vertices), len(SEGMENTS)))
        segments = np.array([SEGMENTS.index(_segment(bone)) for bone in model.bone_labels])
        owners = (np.arange(len(vertices))[:, None], segments[model.vertex_bone_indices.numpy()])
        np.add.at(weights, owners, model.vertex_bone_weights.numpy())
        a, b, c = vertices[self.faces].swapaxes(0, 1)
        normals = np.zeros_like(vertices)
        np.add.at(normals, self.faces, np.cross(b - a, c - a)[:, None])
        return Mesh(vertices, unit(normals), weights, torch.tensor(motion.assemble(at, level, level, level)[0]))

    def _dress(self, mesh: Mesh) -> tuple[Array, Array, Array]:
        """Per vertex: a colour, whether it is cloth or hair, and that layer's thickness."""
        rng, points = self.rng, mesh.points.numpy()
        x, y, z = mesh.vertices.T
        folded = np.column_stack([np.abs(x), y, z])
        part = np.array([name.split("_")[0] for name in SEGMENTS])[mesh.weights.argmax(1)]
        arm, head = np.isin(part, ["upperarm", "lowerarm"]), np.isin(part, ["head", "neck"])
        skin = np.array([0.95, 0.76, 0.65]) ** rng.uniform(0.8, 1.9) * rng.uniform(0.4, 1) ** 0.7
        colours, cloth, thickness = np.tile(skin, (len(x), 1)), np.zeros(len(x)), np.zeros(len(x))

        def paint(where: Array, thick: float, colour: Array | None = None) -> None:
            grey = rng.uniform(0.05, 1) ** 1.7
            colours[where] = grey + rng.uniform(0, 1) ** 2 * (rng.uniform(0, 1, 3) - grey) if colour is None else colour
            cloth[where], thickness[where] = 1, thick

        waist, hem = points[0, 1] + rng.uniform(-0.04, 0.13), rng.choice([0.1, 0.1, 0.3, 0.52, 0.62, 0.72])
        paint(~arm & (y < waist) & (y > hem), rng.uniform(0, 0.15) ** 2)
        sleeve = length(folded - points[AT["left_shoulder"]]) < rng.choice([0, 0.15, 0.2, 0.48])
        if rng.random() < 0.92:
            paint(np.where(arm, sleeve, ~head & (y >= waist)), rng.uniform(0.03, 0.16) ** 2)
        if rng.random() < 0.85:
            paint(y < rng.uniform(0.07, 0.13), 0.008)
        nose = mesh.vertices[np.argmax(np.where(part == "head", z, -1))]
        hair = np.array([1, 0.8, 0.6]) * rng.uniform(0.2, 0.7) ** 2
        paint(
            head & (y > nose[1] + 0.085 - (nose[2] - z - 0.04).clip(0) * rng.uniform(0.6, 1.5)),
            rng.uniform(0, 0.02),
            hair,
        )
        face = folded - nose
        for (across, up), size, colour in (
            ((0.031, 0.035), (0.013, 0.006), hair / 2),
            ((0.033, 0.055), (0.024, 0.005), hair),
            ((0, -0.035), (0.024, 0.008), skin * [0.8, 0.55, 0.55]),
        ):
            colours[head & (face[:, 2] > -0.06) & (length((face[:, :2] - (across, up)) / size) < 1)] = colour
        if rng.random() < 0.12:  # a face mask
            paint(head & (length(face - [0, -0.035, -0.02]) < 0.065), 0.003)
        return colours, cloth, thickness

    def _compose(self, pixels: Array) -> Array:
        """The figure over random clutter, a little out of focus."""
        rng, figure = self.rng, pixels.reshape(SIDE, SIDE, 4)
        wash = rng.uniform(50, 210) + rng.normal(0, 30, (4, 4, 1)) + rng.normal(0, 12, (4, 4, 3))
        image = cv2.resize(wash.clip(0, 255).astype(np.uint8), (SIDE, SIDE))
        for _ in range(rng.integers(25)):
            start, end = rng.integers(SIDE, size=(2, 2)).tolist()
            colour = (rng.uniform(0, 255) + rng.normal(0, 25, 3)).tolist()
            cv2.line(image, start, end, colour, int(rng.choice([1, 2, 4, 10, 40])))
        cv2.copyTo(cv2.cvtColor(figure, cv2.COLOR_RGBA2RGB), cv2.extractChannel(figure, 3), image)
        return cv2.GaussianBlur(image, (5, 5), rng.uniform(0.5, 1.1))


def _segment(bone: str) -> str:
    """The segment that carries one of Anny's bones."""
    name, side = bone.split("_")[0], bone[-1]
    if name in ("Root", "pelvis") or bone == "spine_01":
        return "pelvis"
    trunk = {"spine": "chest", "clavicle": "chest", "neck": "neck", "head": "head"}
    return (
        trunk.get(name)
        or f"{name if name in LIMB_BONES else 'foot' if name in ('foot', 'ball') else 'lowerarm'}_{side}"
    )


def _segment_moves(rest: Tensor, poses: Tensor) -> Tensor:
    """(count, segments, 3, 4) affine maps that put the resting mesh's joints on each pose's."""
    both = torch.stack([rest.expand_as(poses), poses])
    turns: dict[str, Tensor] = {}
    moves: dict[str, Tensor] = {}

    def place(segment: str, start: str, end: str, guide: str | tuple[str, str]) -> None:
        """`guide` fixes the twist: the parent segment, or a second direction."""
        bone = both[:, :, AT[end]] - both[:, :, AT[start]]
        if isinstance(guide, str):
            turn = rotations.between(rotations.apply(turns[guide], bone[0]), bone[1]) @ turns[guide]
        else:
            before, after = rotations.frame(bone, both[:, :, AT[guide[0]]] - both[:, :, AT[guide[1]]])
            turn = after @ before.mT
        axis, growth = unit(bone[0]), length(bone[1]) / length(bone[0]) - 1
        linear = turn @ (torch.eye(3) + growth[:, None, None] * axis[:, :, None] * axis[:, None])
        shift = poses[:, AT[start]] - linear @ rest[AT[start]]
        turns[segment], moves[segment] = turn, torch.cat([linear, shift[..., None]], -1)

    place("pelvis", "right_hip", "left_hip", ("spine", "pelvis"))
    place("chest", "right_shoulder", "left_shoulder", ("thorax", "spine"))
    place("neck", "thorax", "neck", "chest")
    place("head", "neck", "head", ("nose", "neck"))
    for side in SIDES:
        s = side[0]
        for (bone, (start, end)), parent in zip(
            LIMB_BONES.items(), ("chest", f"upperarm_{s}", "pelvis", f"thigh_{s}"), strict=True
        ):
            place(f"{bone}_{s}", f"{side}_{start}", f"{side}_{end}", parent)
        place(f"foot_{s}", f"{side}_ankle", f"{side}_toe", (f"{side}_heel", f"{side}_ankle"))
    return torch.stack([moves[segment] for segment in SEGMENTS], 1)
