"""MJPEG and RTSP cameras, from small servers on loopback."""

import base64
import re
import shutil
import socketserver
import struct
import subprocess
import threading
import time
import zipfile
from contextlib import closing, suppress
from itertools import islice

import cv2
import numpy as np
import pytest

from device import assembly
from device.cameras.backlog import LONGEST_GAP, Backlog
from device.problem import Problem
from device.settings.declared import Settings, checked

GREEN = np.full((96, 128, 3), (60, 140, 40), np.uint8)
LOGIN = "ada:S3cret"


class Mjpeg(socketserver.StreamRequestHandler):
    """Answers as Android's IP Webcam does at /video."""

    def handle(self):
        request = b"".join(iter(self.rfile.readline, b"\r\n"))
        if base64.b64encode(LOGIN.encode()) not in request:
            self.wfile.write(b'HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm="cam"\r\nConnection: close\r\n\r\n')
            return
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=Ba4o\r\n\r\n")
        jpeg = cv2.imencode(".jpg", GREEN)[1].tobytes()
        part = b"--Ba4o\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
        with suppress(OSError):
            while self.server.is_filming:
                self.wfile.write(part)
                time.sleep(0.005)


class Rtsp(socketserver.StreamRequestHandler):
    """Sends H.264 in RTP, within the RTSP connection (RFC 2326, section 10.12, and RFC 6184)."""

    SDP = "v=0\r\ns=cam\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:one\r\n"

    def handle(self):
        request = ""
        while not request.startswith("PLAY"):
            request = b"".join(iter(self.rfile.readline, b"\r\n")).decode()
            transport = "RTP/AVP/TCP;interleaved=0-1"
            status = "461 Unsupported" if request.startswith("SETUP") and "/TCP" not in request else "200 OK"
            body = self.SDP if request.startswith("DESCRIBE") else ""
            head = f"{re.search('CSeq: .*', request)[0]}\nSession: 1\r\nTransport: {transport}\r\n"
            self.wfile.write(f"RTSP/1.0 {status}\r\n{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        number = 0
        with suppress(OSError):
            while self.server.is_filming:
                for unit in self.server.units:
                    number += 1
                    packet = struct.pack(">BBHII", 0x80, 96, number, number * 3000, 1) + unit
                    self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
                time.sleep(0.005)


@pytest.fixture(params=["http", "rtsp"])
def app(request):
    """A phone's camera app."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Mjpeg if request.param == "http" else Rtsp) as server:
        if request.param == "rtsp":
            if not shutil.which("ffmpeg"):
                pytest.skip("ffmpeg is not installed")
            encode = "ffmpeg -f lavfi -i color=0x288C3C:128x96 -frames:v 1 -profile:v baseline -f h264 -"
            coded = subprocess.run(encode.split(), capture_output=True, check=True).stdout
            server.units = re.split(b"\0?\0\0\1", coded)[1:]
        server.is_filming, server.url = True, f"{request.param}://{LOGIN}@127.0.0.1:{server.server_address[1]}/Video"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.is_filming = False
        server.shutdown()


def test_a_stream_gives_frames_says_when_it_breaks_and_comes_back(app):
    camera = assembly.choose_camera(None, Settings(camera=checked("camera", app.url)), time.monotonic, None)
    for _ in range(2):
        app.is_filming = True
        with closing(camera.frames()) as frames:
            first, second = islice(frames, 2)
            assert first.time < second.time
            assert cv2.absdiff(second.picture(), GREEN).max() < 12
            app.is_filming = False
            with pytest.raises(Problem, match="the stream has stopped"):
                list(frames)


@pytest.mark.parametrize("app", ["http"], indirect=True)
def test_a_password_stays_out_of_messages_logs_and_the_bug_report(app, umpire, data, tmp_path):
    data.mkdir()
    (data / "settings.toml").write_text(f'camera = "{app.url.replace("S3cret", "Wr0ng")}?pwd=Wr0ng"\nvolume = 30\n')
    doctor = umpire("doctor", "--data", data, "--bundle", tmp_path / "report.zip")
    mistyped = umpire("play", "--headless", "--camera", "rstp://ada:Wr0ng@127.0.0.1/", "--data", data)
    with zipfile.ZipFile(tmp_path / "report.zip") as report:
        packed = b"".join(map(report.read, report.namelist())).decode()
    assert "the stream does not answer" in packed
    assert "volume = 30" in packed
    assert "Wr0ng" not in packed + doctor.out + doctor.err + mistyped.err


def test_a_reader_that_falls_behind_gets_evenly_spaced_frames_and_the_newest():
    backlog = Backlog(most=64)
    for frame in range(45):
        backlog.put(frame / 15, None)
    times = [waiting[0] for waiting in iter(lambda: backlog.take(0), None)]
    assert (times[0], times[-1], len(times)) == (0, 44 / 15, 16)
    assert np.diff(times).max() <= LONGEST_GAP
