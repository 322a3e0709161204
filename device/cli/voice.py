"""umpire voice"""

import argparse
from contextlib import closing
from dataclasses import replace

from device.cli.output import with_progress
from device.data_folder import VOICES, open_settings
from device.flows.likely_speech import stock
from device.problem import Problem
from device.system import piper_set_up
from device.system.synthesiser import Synthesiser


def run(args: argparse.Namespace) -> int:
    settings, voices = open_settings(args.data), args.data / VOICES
    usual, source = piper_set_up.VOICES.get(settings.now.language.partition("_")[0], ("", ""))
    if not (name := args.name or usual):
        raise Problem(f"there is no usual voice for the language {settings.now.language}; name one of Piper's")
    print("Installing Piper, a separate program under the GPL, version 3 or later.")
    piper_set_up.install_piper(voices)
    print(f"Fetching {name}, " + (f"made from {source}." if name == usual else "which has terms of its own."))
    piper_set_up.fetch_voice(voices, name)
    chosen = replace(settings.now, voice=f"{name}.onnx")
    with closing(Synthesiser(voices)) as synthesiser:
        if synthesiser.piper_voice(chosen) != voices.absolute() / chosen.voice:
            print(f"It is ready, and will speak when the language is {name.partition('_')[0]}.")
            return 0
        if not synthesiser.prepare("Umpire.", chosen):
            raise Problem(f"{name} does not speak; remove it from {voices} and try again")
        if synthesiser.piper_voice(settings.now) != synthesiser.piper_voice(chosen):
            settings.change("voice", chosen.voice)
        print("Recording Umpire's own phrases. This takes some minutes; if you stop it, Umpire does the rest in lulls.")
        for phrase in with_progress(stock(), "Phrase"):
            synthesiser.record(phrase, chosen)
    print(f"{name} speaks from the next start.")
    return 0
