"""A Raspberry Pi camera module, through picamera2."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import cv2
import numpy as np

from device.cameras.camera import Frames, Lull
from device.cameras.exposure import Exposure
from device.cameras.finding import camera_called, picamera2
from device.clocks import Clock
from device.problem import Problem
from device.settings.declared import Settings
from device.wording import _
from vision.frames import Frame

Size = tuple[int, int]
# Left to choose, picamera2 takes cropped modes, and asking it for the list can use up the camera's memory.
FULL_VIEW_MODES: dict[str, tuple[Size, Size, int]] = {
    "imx219": ((1640, 1232), (3280, 2464), 10),
    "imx708": ((2304, 1296), (4608, 2592), 10),
    "imx477": ((2028, 1520), (4056, 3040), 12),
}
"""By sensor: the binned size, the whole size and the bit depth."""
USUAL_BITS = 10  # a pixel, for a sensor that is not listed
PREVIEW_WIDTH = 640  # pixels; enough to see a die move
FRAME_MICROSECONDS = 66_666  # 15 frames a second, or half that in dim light
CAPTURE_SECONDS = 2.0  # with no frame, after which the ribbon is taken to have come out


def _configure(camera: Any, full_resolution: bool) -> Size:
    """Return the preview's size."""
    from libcamera import ColorSpace

    model, whole = camera.camera_properties["Model"], tuple(camera.sensor_resolution)
    known = (mode for name, mode in FULL_VIEW_MODES.items() if model.startswith(name))
    binned, whole, bits = next(known, (whole, whole, USUAL_BITS))
    width, height = whole if full_resolution else binned
    preview_width = 2 * PREVIEW_WIDTH if full_resolution else PREVIEW_WIDTH
    preview = preview_width, round(preview_width * height / width / 4) * 4  # YUV420 needs rows in fours
    frame_rate = {"FrameDurationLimits": (FRAME_MICROSECONDS, 2 * FRAME_MICROSECONDS)}
    configuration = camera.create_video_configuration(
        main={"size": (width, height), "format": "RGB888"},  # the name is backwards: the bytes are B, G, R
        lores={"size": preview, "format": "YUV420"},
        sensor={"output_size": (width, height), "bit_depth": bits},
        colour_space=ColorSpace.Smpte170m(),  # what OpenCV assumes when it converts the preview
        controls=frame_rate if "FrameDurationLimits" in camera.camera_controls else {},
        buffer_count=2 if full_resolution else 3,
        queue=False,
    )
    camera.configure(configuration)
    return preview


def _open(name: str) -> Any:
    library = picamera2()
    if (found := camera_called(name)) is None:
        raise Problem(_("no camera module is found; switch off, and check both ends of its ribbon cable"))
    try:
        return library.Picamera2(found.address)
    except (RuntimeError, IndexError) as error:
        cause = error.__cause__ or error
        raise Problem(_("the camera does not open ({why}); stop whatever else uses it", why=cause)) from error


def module_frames(name: str, settings: Settings, clock: Clock, take_lull: Callable[[], Lull | None]) -> Frames:
    camera = _open(name)
    try:
        width, height = _configure(camera, settings.full_resolution)
        camera.start()
        exposure = Exposure(camera, settings.mains_hertz, clock())
        while True:
            with camera.captured_request(wait=CAPTURE_SECONDS) as request:
                now = clock()
                padded = cv2.cvtColor(request.make_array("lores"), cv2.COLOR_YUV2BGR_I420)
                preview = np.asarray(padded[:height, :width], np.uint8)
                frame = Frame(now, preview, cache(partial(request.make_array, "main")))
                exposure.follow(frame, request, take_lull())
                yield frame
    except TimeoutError as error:
        raise Problem(_("the camera has stopped; check its ribbon cable")) from error
    except (RuntimeError, OSError) as error:
        raise Problem(_("the camera has failed: {why}", why=error)) from error
    finally:
        camera.cancel_all_and_flush()  # or closing waits for ever behind a capture that timed out
        camera.close()
