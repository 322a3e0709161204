"""picamera2 and libcamera, as far as Umpire uses them, over a table whose light and contents a test sets."""

from contextlib import contextmanager
from types import SimpleNamespace

import cv2
import numpy as np

SCANNING, FOCUSED, FAILED = 1, 2, 3
MANUAL, CONTINUOUS = 0, 2
LINE_MICROSECONDS, MOST_SLEW, LENS_GAIN = 26.3, 1.5, 0.3
GAMMA, FULL_EXPOSURE = 2.2, 36_000  # the microseconds at a gain of 1 in which white fills the scale, in the usual light
MEAN_TARGET, HIGHLIGHT_TARGETS, AGC_SPEED = 0.16, {"Pi 5": 0.5, "Pi 4": 0.2}, 0.2
LUMA = {"601": (0.299, 0.114), "709": (0.2126, 0.0722)}
LIBCAMERA = SimpleNamespace(
    ColorSpace=SimpleNamespace(Smpte170m=lambda: "601"),
    controls=SimpleNamespace(
        AfModeEnum=SimpleNamespace(Manual=MANUAL, Continuous=CONTINUOUS), AeFlickerModeEnum=SimpleNamespace(Manual=1)
    ),
)
EVERY_SENSOR = ["AeEnable", "AwbEnable", "ExposureTime", "AnalogueGain", "ColourGains", "FrameDurationLimits"]
METERING = ["AeFlickerMode", "AeFlickerPeriod", "ExposureValue"]


def _yuv420(picture, colour_space):
    """Rows are padded, as on a Pi."""
    red, blue = LUMA[colour_space]
    b, g, r = np.pad(picture, ((0, 0), (0, 64), (0, 0))).transpose(2, 0, 1) / np.float32(255)
    y = red * r + (1 - red - blue) * g + blue * b
    u, v = (128 + 112 * (colour - y)[::2, ::2] / (1 - share) for colour, share in ((b, blue), (r, red)))
    planes = np.concatenate([(16 + 219 * y).ravel(), u.ravel(), v.ravel()])
    return planes.round().astype(np.uint8).reshape(-1, y.shape[1])


class Module:
    def __init__(self, clock, identity, model="imx708"):
        self.clock, self.identity, self.camera_properties = clock, identity, {"Model": model}
        self.sensor_resolution = (2592, 1944)
        focusing = ["AfMode", "LensPosition"] if model.startswith("imx708") else []
        self.camera_controls = dict.fromkeys([*EVERY_SENSOR, *METERING, *focusing])
        self.view, self.light, self.subject = np.full((36, 64, 3), (60, 140, 40), np.uint8), 1.0, None
        """The subject is in dioptres, or None while nothing has contrast."""
        self.controls, self.lens, self.is_open, self.cable_is_in = {}, 1.0, False, True
        self._has_pending_job, self._converted = False, {}
        self.board, self._total_exposure = "Pi 5", None

    def create_video_configuration(self, main, colour_space=None, **rest):
        return {"main": main, "colour_space": colour_space or ("601" if main["size"][0] < 1280 else "709"), **rest}

    def configure(self, configuration):
        self.configuration = configuration

    def start(self):
        self.controls = {}

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls

    def _metered(self):
        """As AgcChannel::computeGain: the mean is brought to its target, and then the brightest 2% up to theirs."""
        luma = np.sort((self.view / 255) ** GAMMA @ (0.114, 0.587, 0.299), None) * self.light / FULL_EXPOSURE
        highlights = luma[-len(luma) // 50 :].mean()
        exposure = max(MEAN_TARGET / luma.mean(), HIGHLIGHT_TARGETS[self.board] / highlights)
        return exposure * 2 ** self.controls.get("ExposureValue", 0)

    def _exposure(self):
        if time := self.controls.get("ExposureTime"):
            gain = self.controls["AnalogueGain"]
        else:
            last = self._total_exposure or self._metered()
            wanted = self._total_exposure = last + AGC_SPEED * (self._metered() - last)
            period, time = self.controls["AeFlickerPeriod"], min(wanted, 25_000)
            time = time // period * period or time
            gain = wanted / time
        return int(time // LINE_MICROSECONDS * LINE_MICROSECONDS), gain

    def _focus(self):
        if self.controls.get("AfMode") != CONTINUOUS:
            self.lens = self.controls.get("LensPosition", self.lens)
            return 0
        if self.subject is None:
            return FAILED
        step = LENS_GAIN * (self.subject - self.lens)
        self.lens += np.clip(step, -MOST_SLEW, MOST_SLEW)
        return FOCUSED if abs(step) <= MOST_SLEW else SCANNING

    def _array(self, stream, exposed):
        size = self.configuration[stream]["size"]
        if stream == "main":
            return cv2.resize(exposed, size)
        if (key := exposed.tobytes()) not in self._converted:
            self._converted[key] = _yuv420(cv2.resize(exposed, size), self.configuration["colour_space"])
        return self._converted[key]

    @contextmanager
    def captured_request(self, wait):
        if not self.cable_is_in or isinstance(self.controls.get("ExposureTime"), float):
            self._has_pending_job = True
            raise TimeoutError
        self.clock.now += 1 / 15
        (time, gain), state = self._exposure(), self._focus()
        found = {"ExposureTime": time, "AnalogueGain": gain, "ColourGains": (1.8, 1.6)}
        if "AfMode" in self.camera_controls:
            found |= {"AfState": state, "LensPosition": self.lens}
        exposed = cv2.convertScaleAbs(self.view, alpha=(self.light * time * gain / FULL_EXPOSURE) ** (1 / GAMMA))
        yield SimpleNamespace(get_metadata=lambda: found, make_array=lambda stream: self._array(stream, exposed))

    def cancel_all_and_flush(self):
        self._has_pending_job = False

    def close(self):
        assert not self._has_pending_job, "this would wait for ever"
        self.is_open = False


def picamera2_with(modules):
    def global_camera_info():
        found = [{**each.camera_properties, "Id": each.identity, "Num": number} for number, each in enumerate(modules)]
        return sorted(found, key=lambda info: ("/usb" not in info["Id"], info["Id"]), reverse=True)

    def picamera(place):
        module = modules[global_camera_info()[place]["Num"]]
        if module.is_open:
            raise RuntimeError("Camera __init__ sequence did not complete.") from RuntimeError("resource busy")
        module.is_open = True
        return module

    picamera.global_camera_info = global_camera_info
    return SimpleNamespace(Picamera2=picamera)
