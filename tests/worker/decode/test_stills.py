import io

import numpy as np
import pytest
from PIL import Image

from kinelift.bench import clips
from kinelift.errors import BadInputError, TooLargeError
from kinelift.settings import Settings
from kinelift.worker.decode import stills


def saved(rgb, format, orientation=1):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x112] = orientation
    Image.fromarray(rgb).save(file, format, exif=exif, quality=95)
    return file.getvalue()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(("quarters", "orientation"), [(0, 1), (1, 6)])
@pytest.mark.parametrize("person", [0, 500])
def test_a_frame_is_upright_in_its_own_size_and_colours(format, quarters, orientation, person):
    rgb = clips.scene(0, 720)
    picture = stills.decode(saved(np.rot90(rgb, quarters), format, orientation), person, False, Settings())
    assert np.abs(picture.rgb().astype(int) - rgb).mean() < 3
    assert len(picture.planes[0]) == (360 if person and format == "JPEG" else 720)


def test_bad_frames_are_named():
    whole = saved(clips.scene(0, 180), "PNG")
    for content in (b"", b"GIF89a", whole[:200]):
        with pytest.raises(BadInputError, match="damaged"):
            stills.decode(content, 0, False, Settings())
    with pytest.raises(TooLargeError, match="320x180"):
        stills.decode(whole, 0, False, Settings(max_side=300))
