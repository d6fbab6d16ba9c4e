"""Key poses of what motion capture has little of: floor work, sitting, exercises, hanging and vaulting.

A pose names its angles in degrees, all 0 for somebody who stands straight. `hip=90/0` is the left side, then the right.

    pitch, roll, turn        the pelvis: forward, to the right, to the left
    spine, bend, twist       the chest on the pelvis, likewise; `neck`, `tilt` and `look` are the head on the chest
    hip, hip_out, hip_turn   flexion, abduction and outward rotation; `arm`, `arm_out` and `arm_turn` likewise
    knee, elbow, ankle       flexion, and dorsiflexion
    lift                     centimetres in the air
"""

from dataclasses import dataclass
from typing import Literal

FEET = "*_heel *_toe"
TRUNK = "pelvis spine thorax *_hip *_shoulder"
ANYTHING = f"{TRUNK} {FEET} *_knee *_elbow *_wrist"


@dataclass(frozen=True)
class Activity:
    kind: str
    # `lying` tips over until it rests, `standing` keeps its weight over its feet, `held` hangs from or sits on its
    # supports, and `running` travels past them.
    stance: Literal["lying", "standing", "held", "running"]
    supports: str  # the joints that can bear weight
    base: str  # angles that every pose has, unless it names them
    poses: str  # one to a line
    ordered: bool = False  # the poses are passed through in turn; otherwise a few are picked and repeated
    seconds: tuple[float, float] = (0.5, 2.2)  # from one pose to the next
    share: float = 1.0  # within its kind


_STAND = "pitch=0 hip=0 knee=2 ankle=0 arm=0 elbow=10 spine=0"
_CROUCH = "pitch=60 hip=135 knee=125 ankle=35 spine=25 arm=75"
_ALL_FOURS = "pitch=82 hip=85 knee=95 ankle=-45 arm=82 neck=-15"
_PLANK = "pitch=72 hip=3 knee=2 ankle=10 arm=72 neck=-10"
_PRESS_LOW = "pitch=86 hip=3 knee=2 ankle=10 arm=-10 arm_out=35 elbow=105 neck=-10"
_KNEES_UP = "hip=55 knee=110 ankle=-35"
_SUPINE = "pitch=-90 hip=3 knee=5 ankle=-30 arm=0 arm_out=20 spine=0"
_SEATED = "pitch=-8 hip=80 knee=85 spine=12 arm=15 elbow=60 hip_out=10"

ACTIVITIES = [
    Activity(
        "floor",
        "lying",
        f"{TRUNK} *_heel *_toe *_knee",
        _SUPINE,
        f"""hip_out=6 hip_turn=25
        {_KNEES_UP}
        {_KNEES_UP} arm=20 elbow=100 arm_turn=-60
        hip=55/3 knee=110/5
        hip=75/3
        hip=55/60 knee=110/5
        hip=85 knee=10
        hip=25 spine=20 neck=20 arm=165
        hip=90 knee=90 arm=90 arm_out=0
        hip=95/20 knee=90/5 arm=170/90 arm_out=0
        hip=125 knee=135 arm=40 elbow=60 spine=15
        hip=110/25 knee=110/10 spine=30 twist=30 arm=110 arm_out=60 elbow=135
        {_KNEES_UP} spine=35 neck=20 arm=110 arm_out=55 elbow=135
        {_KNEES_UP} arm=90 arm_out=8
        {_KNEES_UP} arm=0 arm_out=70 elbow=95
        arm_out=110 hip_out=20
        hip=35 hip_out=45 hip_turn=55 knee=120
        pitch=-55 hip=85 spine=18 arm=75 arm_out=0""",
        share=3,
    ),
    Activity(
        "floor",
        "lying",
        f"{TRUNK} {FEET}",
        f"{_SUPINE} {_KNEES_UP}",
        """hip_out=4
        pitch=-120 hip=0 knee=100 ankle=-15 neck=35 arm=-28
        pitch=-108 hip=22 knee=108 ankle=-22 neck=20 arm=-18
        pitch=-118 hip=2/15 knee=100/5 ankle=-15 neck=35 arm=-28
        pitch=-25 hip=112 knee=105 spine=28 arm=60 elbow=60""",
        share=1.5,
    ),
    Activity(
        "floor",
        "lying",
        f"{TRUNK} *_knee {FEET}",
        "pitch=90 ankle=-50 arm_out=15 neck=-25",
        """look=60 neck=-5
        arm=150 arm_out=35 elbow=20
        arm_out=110 arm_turn=80 elbow=110 look=50
        hip=-15 spine=-20 arm=160
        hip=-18/0 spine=-12 arm=150/175
        knee=100/0 arm_out=100 arm_turn=80 elbow=110
        pitch=75 hip=-14 spine=-25 arm=55 elbow=90
        pitch=60 hip=-24 spine=-35 arm=25 elbow=10
        knee=90 pitch=75 hip=-14 spine=-25 arm=55 elbow=115""",
        share=1.5,
    ),
    Activity(
        "floor",
        "lying",
        f"{TRUNK} *_knee *_ankle",
        "roll=88 hip=10 hip_out=-4/0 knee=10 ankle=-20 arm=25/130 arm_out=-10/25 elbow=50/90 tilt=-12",
        """hip=5
        hip_out=42/0
        hip_out=30/0 hip=5/40 knee=3/80
        hip=50 knee=90
        hip=45 knee=95 hip_out=35/0 hip_turn=40/0
        hip=90 knee=115 spine=25 arm=55 elbow=115
        hip=70/5 knee=80/10 roll=88 turn=-20
        hip=75/15 knee=5/20
        roll=76 bend=-25 hip_out=-14/14 arm=5/15 arm_out=0/55 elbow=25/90
        roll=76 bend=-25 hip_out=30/14 arm=5/15 arm_out=0/55 elbow=25/90""",
        share=2,
    ),
    Activity(
        "floor",
        "lying",
        f"{FEET} *_elbow *_wrist",
        "roll=72 arm_out=0/75 elbow=10/90 hip_out=-3/3",
        """arm_out=5/75
        arm_out=95/75
        roll=65 arm_out=95/68 elbow=5
        hip_out=28/3 arm_out=35/75 elbow=90
        roll=68 hip_out=-16/16 bend=-12 arm_out=5/62""",
        share=0.6,
    ),
    Activity(
        "floor",
        "lying",
        ANYTHING,
        _PLANK,
        f"""arm_out=8
        {_PRESS_LOW}
        {_PRESS_LOW} arm_out=60
        pitch=82 arm=82 elbow=90
        hip=105/5 knee=115/5 spine=15
        pitch=128 hip=92 arm=168 ankle=25 neck=0
        hip=-18/3
        pitch=60 knee=70 ankle=-30 arm=62
        pitch=80 knee=70 ankle=-30 arm=-10 arm_out=35 elbow=105""",
        share=2.5,
    ),
    Activity(
        "floor",
        "lying",
        ANYTHING,
        _ALL_FOURS,
        """arm_out=5
        pitch=62 hip=65 spine=45 neck=30 arm=105
        pitch=98 hip=102 spine=-28 neck=-35 arm=70
        hip=-5/85 knee=3/95 arm=82/170
        hip=-12/85 knee=90/95
        hip=65/85 hip_out=55/0
        pitch=85 hip=148 knee=152 spine=25 arm=160 neck=5
        hip=110/65 knee=120/75 arm=65/100""",
        share=1.5,
    ),
    Activity(
        "floor",
        "lying",
        f"pelvis *_hip *_knee {FEET}",
        "pitch=-15 hip=75 knee=5 ankle=-15 spine=22 arm=10 elbow=30",
        """hip_out=5
        pitch=20 hip=110 spine=45 arm=125 elbow=10
        hip_out=40 pitch=5 hip=88 spine=30 bend=25 arm=60 arm_out=0/110
        hip=80 hip_out=48 hip_turn=60 knee=135 arm=22
        hip=125 knee=125 ankle=-15 arm=45 elbow=45
        pitch=-40 hip=55/105 knee=5/115 arm=-45 elbow=5
        pitch=-42 hip=100 knee=85 twist=35 arm=35 elbow=80""",
        share=1.3,
    ),
    Activity(
        "floor",
        "lying",
        f"*_knee {FEET}",
        "hip=3 knee=98 ankle=-45 elbow=15",
        """hip_out=5
        hip=62 knee=155 arm=15 elbow=40
        hip=88/-8 knee=90/92 ankle=0/10
        hip=105/-30 knee=115/65 ankle=15/-40 arm=165
        pitch=35 hip=115/40 knee=100/100 ankle=15/20 spine=15 arm=50""",
    ),
    *(
        Activity("floor", "lying", ANYTHING, "elbow=8", "\n".join(poses), ordered=True, seconds=(0.45, 1.4), share=0.6)
        for poses in (
            (_STAND, _CROUCH, _PLANK, _PRESS_LOW),
            (_STAND, "hip=88/-8 knee=90/92 ankle=0/10 spine=15", _ALL_FOURS, "pitch=90 ankle=-50 elbow=130 arm=10"),
            (_STAND, _CROUCH, "pitch=-25 hip=115 knee=120 spine=30 arm=-25", f"{_SUPINE} {_KNEES_UP}", _SUPINE),
            (
                _SEATED,
                "pitch=20 roll=45 hip=85 knee=110 arm_out=10/50 arm=30",
                "roll=88 hip=55 knee=80 arm=50/100 elbow=70",
                f"{_SUPINE} hip=30/5 knee=60/10 arm_out=50",
            ),
        )
    ),
    Activity(
        "seated",
        "held",
        "pelvis",
        _SEATED,
        """neck=12 arm=30 elbow=70 arm_turn=-20
        pitch=5 hip=92 spine=20 arm=45 elbow=130 neck=-12
        pitch=-25 hip=62 spine=15 knee=55
        hip=105/80 hip_out=-14/4 hip_turn=25/0 knee=80/85
        knee=5/85
        hip=105/80 knee=105/85
        pitch=25 hip=112 spine=28 arm=55 elbow=75 neck=-20
        pitch=0 hip=86 spine=0 arm_out=160 elbow=15
        pitch=0 hip=86 spine=0 arm_out=80 arm_turn=85 elbow=95
        arm=20/35 arm_out=5/35 arm_turn=-20/40 elbow=70/125
        twist=35 look=35
        bend=15 tilt=15 look=-25
        arm=25 arm_turn=-75 elbow=110
        pitch=15 hip=125/70 knee=120/45 spine=22 arm=70 elbow=20""",
        seconds=(0.6, 3),
    ),
    Activity(
        "exercise",
        "standing",
        FEET,
        "knee=3 elbow=12 hip_out=4 hip_turn=10",
        """arm_out=8
        pitch=30 hip=115 knee=118 hip_out=20 spine=5 arm=95 neck=-20
        pitch=32 hip=100 knee=98 hip_out=18 arm=-10 arm_out=55 arm_turn=85 elbow=135 neck=-20
        pitch=22 hip=122 knee=140 hip_out=25 spine=18 arm=40 elbow=120 neck=-15
        pitch=62 hip=88 knee=32 spine=8 arm=68 neck=-25
        pitch=55 hip=80 knee=30 arm=-20 elbow=95 neck=-20
        pitch=88 hip=98 spine=45 arm=125
        arm=172 arm_out=12 elbow=5
        arm_out=85 arm_turn=85 elbow=95
        arm_out=90 elbow=5
        elbow=135 arm=12
        pitch=-8 hip=-15 spine=-22 arm=165 neck=-25
        twist=45 look=25 arm_out=70
        roll=8 bend=35 hip_out=4/20 arm_out=160/15
        roll=45 bend=25 hip_out=-18/72 arm_out=95/80 elbow=3""",
        share=3,
    ),
    Activity(
        "exercise",
        "standing",
        FEET,
        "knee=25/4 hip=15/0 elbow=15 hip_out=2/-4",
        """hip=95/0 knee=100/4
        hip=80/0 knee=8/6 arm_out=60
        hip=35/0 hip_out=55/-4 hip_turn=50/0 knee=135/3 arm=165
        hip=0 knee=3 hip_out=35/5 roll=10 arm_out=25
        hip=-8/0 knee=135/4 arm=-35/20
        pitch=75 hip=-5/82 knee=3/12 arm=150
        pitch=30 hip=-15/45 knee=25/25 arm_out=75
        roll=30 bend=20 hip=0 knee=8 hip_out=30/28 arm_out=95/60
        roll=-8 bend=-30 hip=0 knee=15/8 hip_out=25/-12 arm_out=50/120
        pitch=28 hip=105/100 knee=5/110 spine=25 arm=110""",
        share=1.5,
    ),
    Activity(
        "exercise",
        "lying",
        FEET,
        "hip=25/-15 knee=12 ankle=-12/20 elbow=15",
        """hip_out=3
        pitch=8 hip=88/-5 knee=92/88 ankle=12/30
        pitch=10 hip=72/-30 knee=72/8 ankle=10/35 arm=168
        pitch=28 hip=100/-10 knee=85/25 ankle=12/35 arm=30
        pitch=30 hip=95/25 hip_out=28/42 knee=100/3 ankle=30/5 arm=45 elbow=95
        hip=42/-5 hip_out=48/38 hip_turn=60/0 knee=70/3 ankle=5/0 arm_out=90 elbow=3 look=65""",
    ),
    Activity(
        "hanging",
        "held",
        "*_wrist",
        "arm=150 arm_out=75 elbow=5 ankle=-30 knee=10",
        """hip=5
        arm=25 arm_out=35 arm_turn=30 elbow=140 pitch=-10 hip=15 neck=-15
        arm=75 arm_out=45 arm_turn=30 elbow=95 pitch=-12 hip=20 knee=75
        hip=105 knee=105 pitch=-15 spine=12 arm=145 arm_out=55
        hip=80 knee=3 pitch=-15 arm=145 arm_out=55
        hip=115 knee=5 pitch=-60 spine=25 arm=120 arm_out=25
        pitch=20 hip=-15 spine=-15 knee=35
        pitch=-35 hip=30 arm=125 arm_out=30""",
        seconds=(0.35, 1.6),
        share=2,
    ),
    Activity(
        "hanging",
        "held",
        "*_wrist",
        "arm=10 arm_out=12 elbow=5 ankle=-30 pitch=12 hip=20 knee=15",
        """knee=70
        pitch=30 hip=35 arm=-50 arm_out=25 elbow=100 knee=60
        pitch=45 hip=80 spine=20 arm=-25 arm_out=40 elbow=120
        pitch=-10 hip=80 knee=3 spine=15
        pitch=-15 hip=25 arm=70 arm_out=45 elbow=100""",
        seconds=(0.35, 1.6),
    ),
    Activity(
        "hanging",
        "standing",
        "*_wrist",
        "pitch=178 arm=172 arm_out=10 elbow=3 ankle=-45 neck=-30",
        """hip=0
        hip=55/-25 knee=10/30
        hip_out=45
        hip=100 knee=110 pitch=170
        pitch=190 hip=-15 spine=-18 arm=155 knee=25""",
        share=0.7,
    ),
    *(
        Activity(
            "vault",
            "running",
            FEET,
            "elbow=25",
            f"""pitch=12 hip=50/-15 knee=35/45 arm=-30/40 elbow=80 lift=4
            pitch=20 hip=-5/65 knee=40/75 arm=35/-35 elbow=70
            pitch=42 hip=90/35 knee=85/40 spine=15 arm=75 neck=-25
            {middle}
            pitch=8 hip=60/35 knee=45/60 spine=18 arm=10 arm_out=45 lift=22
            pitch=32 hip=95/70 knee=90/80 ankle=25 spine=12 arm=30 elbow=55
            pitch=12 hip=0/50 knee=45/45 arm=35/-25 elbow=70""",
            ordered=True,
            seconds=(0.16, 0.42),
        )
        for middle in (
            "pitch=88 hip=45 knee=60 arm=115 elbow=8 neck=-35 lift=70\n"
            "pitch=35 hip=128 knee=130 spine=30 arm=25 lift=85",
            "pitch=25 roll=48 hip=95/70 knee=85/105 arm_out=70/45 lift=65\nroll=30 pitch=-10 hip=85/60 knee=35/95 "
            "arm_out=80/30 arm=10/-25 lift=65",
            "pitch=45 roll=25 turn=80 hip=105 knee=110 arm=50 lift=75\npitch=25 roll=25 turn=200 hip=90 knee=85 "
            "arm_out=50/20 lift=70",
            "pitch=5 hip=115 knee=125 spine=22 arm=110 lift=75\npitch=-22 hip=90 knee=30 spine=28 arm=-25 lift=70",
            "pitch=30 hip=115/-5 hip_out=0/55 knee=15/105 spine=20 arm=-20/95 lift=55",
            "hip=-5 knee=25 spine=-10 arm=160 ankle=-35 lift=40",
        )
    ),
]
