// An old TV cannot read the other scripts, and would show an empty page. So this one keeps to the oldest JavaScript.

addEventListener("load", function () {
  var hasStarted = document.body.hasAttribute("data-screen");
  document.getElementById("too-old").hidden = hasStarted;
});
