"""What the device says when the camera's view cannot be trusted."""

from device.wording import _
from vision.tracking.view import Activity


def view_remedy(activity: Activity) -> str:
    remedies = {
        Activity.DARK: _("Too dark. Put on a light"),
        Activity.BLURRED: _("The picture is blurred. Check the camera's lens"),
        Activity.SHAKING: _("The camera is shaking. Steady its stand"),
    }
    return remedies.get(activity, "")
