"""Finds the cameras that are attached, and names each so that it is known again after replugging or a restart."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from device.problem import Problem
from device.wording import _

ROOT = Path("/")
PICTURE_DEVICE = "-video-index0"  # ends udev's name for the one of a webcam's devices that gives pictures


class Attached(NamedTuple):
    names: tuple[str, ...]
    """All that it answers to, in lower case. The first is the one to store."""
    model: str
    address: int | Path
    """A ribbon camera's place in picamera2's list, or a webcam's device."""

    @property
    def name(self) -> str:
        return self.names[0]


def picamera2() -> Any:
    try:
        import picamera2
    except Exception as error:  # a numpy from pip breaks this import with a ValueError
        raise Problem(_("picamera2 does not load ({why}); take it, numpy and OpenCV from apt", why=error)) from error
    return picamera2


def modules() -> list[Attached]:
    """Return the ribbon cameras. picamera2 lists webcams too, after them, but serves them poorly."""
    return [
        Attached((f"pi:{info['Id']}".lower(), f"pi:{place}"), info.get("Model", ""), place)
        for place, info in enumerate(picamera2().Picamera2.global_camera_info())
        if "usb" not in info["Id"].lower()
    ]


def _links(folder: str) -> dict[Path, str]:
    """Return udev's name for each webcam. Going by number could pick a ribbon camera's raw device instead."""
    links = sorted(
        (ROOT / "dev/v4l" / folder).glob(f"*usb*{PICTURE_DEVICE}"), reverse=True
    )  # "usb-" wins over "usbv2-"
    return {link.resolve(): f"usb:{folder}/{link.name.removesuffix(PICTURE_DEVICE)}".lower() for link in links}


def _model(device: Path) -> str:
    with suppress(OSError):
        return (ROOT / "sys/class/video4linux" / device.name / "name").read_text("utf-8", "replace").strip()
    return ""


def webcams() -> list[Attached]:
    """Two of one model with no serial number share one link in by-id, so both go by their sockets instead."""
    by_id, by_socket = _links("by-id"), _links("by-path")
    models = {device: _model(device) for device in by_id | by_socket}
    twins = {models[device] for device in by_socket if device not in by_id}  # one of them has lost its link
    found = []
    for device, model in models.items():
        names = [links[device] for links in (by_id, by_socket) if device in links]
        stable = reversed(names) if model in twins else names
        found.append(Attached((*stable, f"usb:{device.name.removeprefix('video')}"), model.partition(":")[0], device))
    return sorted(found, key=lambda webcam: webcam.name)


def attached_cameras() -> list[Attached]:
    """Return the ribbon cameras and then the webcams, whether or not they are in use. None is opened."""
    with suppress(Problem):
        return modules() + webcams()
    return webcams()


def camera_called(name: str) -> Attached | None:
    """Return the camera that a name means now. `pi`, `usb` and `auto` mean the first of their kind."""
    name = name.lower()
    finder = {"pi": modules, "usb": webcams}.get(name.partition(":")[0], attached_cameras)
    with suppress(Problem):
        return next((camera for camera in finder() if name in ("auto", "pi", "usb", *camera.names)), None)
    return None
