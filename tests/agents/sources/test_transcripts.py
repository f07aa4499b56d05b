import io
import random
import re

import docx
import pytest

from agents.editorial.model.evidence import Omission
from agents.sources.files.readers import UnreadableError
from agents.sources.files.readers.transcript import as_transcript
from agents.sources.files.reading import read_page
from agents.sources.ranking.runs import paragraphs

TALK = "Pilot: We lost the buoy in the fog.\n\nClerk: Did you find it?"
SOLO = "we lost the buoy in the fog and found it at noon"


def vtt(*texts):
    cues = (f"{n // 60:02}:{n % 60:02}.000 --> 59:59.000\n{it}" for n, it in enumerate(texts))
    return "\n\n".join(["WEBVTT", *cues])


def read(text, name="call.vtt"):
    return read_page(name, text.encode())


CAPTIONS = {
    "teams": "WEBVTT\n\nNOTE 12 people\njoined\n\nSTYLE\n::cue { font-size: 80% }\n\n"
    "0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f/17-0\n00:00:01.000 --> 00:00:02.000 line:90%\n"
    "<v Pilot>We lost the\nbuoy</v>\n\nsecond cue\n00:02.000 --> 00:03.000\n"
    "<v.loud Pilot>in the <i>fog</i>.</v> <v Clerk>Did you&nbsp;find it?</v>",
    "zoom": "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\nPilot: We lost the buoy\n\n2\n"
    "00:00:02.000 --> 00:00:03.000\nPilot: in the fog.\n\n3\n00:00:03.000 --> 00:00:04.000\n"
    "Clerk: Did you find it?",
    "webex": 'WEBVTT\n\n1 "Pilot" (4711)\n00:01.000 --> 00:02.000\nWe lost the buoy in the fog.\n\n'
    '2 "Clerk" (4712)\n00:02.000 --> 00:03.000\nDid you find it?',
    "no blank lines": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}[Pilot] We lost the buoy\n2\n"
    '00:00:02,000 --> 00:00:03,000 X1:40 X2:60\n<font color="#ff0">in the fog.</font>\n'
    "- [Clerk] Did you find it?",
    "a blank line in a cue": "1\n0:0:1,0-->0:0:2,0\n>> Pilot: We lost the\n\nbuoy in the fog.\n\n"
    "2\n0:0:2,0-->0:0:3,0\n&gt;&gt; Clerk: Did you find it?",
    "sbv": "0:00:01.000,0:00:02.000\n(Pilot)\nWe lost the buoy in the fog.\n\n"
    "0:00:02.000,0:00:03.000\n(Clerk)\nDid you find it?",
    "whisper": "[00:00.000 --> 00:02.000]  [Pilot]: We lost the buoy\n"
    "[00:02.000 --> 00:03.000]  in the fog.\n[00:03.000 --> 00:04.000]  [Clerk]: Did you find it?",
    "names on their own lines": "0:0:0.0 --> 0:0:2.50\nPilot\nWe lost the buoy\n"
    "0:0:2.50 --> 0:0:3.0\nPilot\nin the fog.\n0:0:3.0 --> 0:0:4.0\nClerk\nDid you find it?",
}
STAMPED = {
    "otter": "Pilot  0:03\nWe lost the buoy\n\nPilot  0:06\nin the fog.\n\n"
    "Clerk  0:09\nDid you find it?",
    "zoom": "[Pilot] 10:02:33\nWe lost the buoy in the fog.\n\n[Clerk] 10:02:39\nDid you find it?",
    "in front": "[00:01:02] Pilot: We lost the buoy\n[00:01:04] Pilot: in the fog.\n"
    "[00:01:09] Clerk: Did you find it?",
    "after the name": "Pilot (00:02): We lost the buoy in the fog.\n"
    "Clerk (00:09): Did you find it?",
    "meet": "00:00:00\nPilot: We lost the buoy\n00:00:30\nPilot: in the fog.\n"
    "Clerk: Did you find it?",
    "names above": "Pilot\n0:03\nWe lost the buoy\nPilot\n0:06\nin the fog.\n"
    "Clerk\n0:09\nDid you find it?",
    "in a sentence": "**Pilot:** [00:00:00] We lost the [00:00:05] buoy in the fog.\n\n"
    "**Clerk:** Did you [00:00:10] find it?",
}


@pytest.mark.parametrize("form", CAPTIONS)
def test_captions_are_read_as_what_each_speaker_said(form):
    page = read(CAPTIONS[form])

    assert (page.text, page.omissions) == (TALK, ())


@pytest.mark.parametrize("text", [*CAPTIONS.values(), *STAMPED.values()], ids=[*CAPTIONS, *STAMPED])
def test_a_transcript_in_a_text_keeps_its_introduction_and_loses_its_times(text):
    introduction = "# The lost buoy\n\nDuration 45:12\n\nWe met at 10:30."

    assert as_transcript(text) == TALK
    assert as_transcript(f"{introduction}\n\n{text}") == f"{introduction}\n\n{TALK}"


@pytest.mark.parametrize(
    "text",
    [
        "0:00\nwe lost the buoy\n0:03\nin the fog and\n0:05\nfound it at noon",
        "0:00 we lost the buoy\n0:03 in the fog and\n0:05 found it at noon",
        "[0.00s -> 2.00s] we lost the buoy in the fog\n[2.00s -> 4.00s] and found it at noon",
    ],
)
def test_a_transcript_with_no_names_is_one_speech(text):
    assert as_transcript(text) == SOLO


@pytest.mark.parametrize("text", [CAPTIONS["zoom"], CAPTIONS["whisper"], STAMPED["otter"]])
def test_a_transcript_is_known_in_text_markdown_and_word(text):
    word, saved = docx.Document(), io.BytesIO()
    for line in text.split("\n"):
        word.add_paragraph(line)
    word.save(saved)

    assert read(text, "a.txt").text == read(text, "a.md").text == TALK
    assert read_page("a.docx", saved.getvalue()).text == TALK


def test_a_time_that_is_said_stays():
    copied = "0:00\nwe said we would sail at\n10:30\n0:04\nbut we did not\n0:06\nsail at all"
    otter = "Pilot  0:03\nWe sail at 10:30\nif you can.\n\nClerk  0:09\nYes."

    assert as_transcript(copied) == "we said we would sail at 10:30 but we did not sail at all"
    assert as_transcript(otter) == "Pilot: We sail at 10:30 if you can.\n\nClerk: Yes."


@pytest.mark.parametrize("ending", ["## Actions\n\n- Buy a buoy", "Checked by the office."])
@pytest.mark.parametrize("text", [STAMPED["otter"], CAPTIONS["zoom"]])
def test_what_follows_a_transcript_is_not_put_in_the_last_speakers_mouth(text, ending):
    assert as_transcript(f"{text}\n\n{ending}") == f"{TALK}\n\n{ending}"


@pytest.mark.parametrize(
    "text",
    [
        "09:00 Welcome\n09:15 Chair: What we learned this year\n10:00 Clerk: Where do we go next?",
        "9:00\nWe open the doors and you get a badge.\n9:05\nWe show you round the new quay.",
        "0:00 Intro\n0:42 How we dredge\n3:10 What you can do",
        "0:00 Chair: Welcome and a round of introductions.\n0:05 Clerk: The budget for next year.",
        "North Quay  9:12\nFoot passengers only on this boat.\nIsland  9:47\nThe bus waits here.",
        "09:00 --> 10:30\nFerry to the island\n\n11:00 --> 12:30\nFerry back",
        "[00:00:01] INFO: We are starting up.\n[00:00:02] ERROR: Is the disk full?",
        "00:00:01 starting the pump service\n00:00:02 loaded four valve settings\n00:00:04 ready",
        "[10:02:33] Pump: The pressure rose to 4 bar.\n[10:02:36] Valve: The gate was shut again.",
        "[00:10:00] Watch: We passed the light.\n[02:40:00] Watch: We dropped anchor.",
        "14:02 Ops: We see errors, and I am looking.\n14:06 Ops: We have rolled it back.",
        "Blue Gig  0:58:11\nRed Gig  0:59:40\nGreen Gig  1:02:05",
        "Blue Gig 31:05\nThe crew led from the first buoy.\nRed Gig 31:09\nA late push fell short.",
        "We left at 0:03 and you came at 0:45.\nThe gate shut at 1:10\nand we went home at 1:15",
        "A cue looks like this:\n\n```\n00:01.000 --> 00:04.000\nHello\n```",
        "10:00 開会のあいさつをします\n10:12 予算を説明します\n10:47 閉会します",
    ],
)
def test_a_text_whose_times_are_facts_is_left_alone(text):
    assert as_transcript(text) == text


def test_rolling_captions_say_each_line_once_and_a_real_repeat_twice():
    lines = ["we lost the buoy", "no", "no", "no", "in the fog"]
    cues, above = [], " "
    for n, line in enumerate(lines):
        timed = re.sub(r" (\w+)", rf"<00:00:0{n}.500><c> \1</c>", line)
        cues.append(f"00:0{n}.010 --> 00:0{n + 1}.000 align:start position:0%\n{above}\n{timed}")
        cues.append(f"00:0{n + 1}.000 --> 00:0{n + 1}.010 align:start position:0%\n{line}\n ")
        above = line
    text = "WEBVTT\nKind: captions\nLanguage: en\n\n" + "\n\n".join(cues)

    assert read(text).text == read(re.sub("<.*?>", "", text)).text == " ".join(lines)


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["we had 12", "340 were late"], "we had 12  340 were late"),
        (["Heave!", "Heave!", "Heave!"], "Heave! Heave! Heave!"),
        (["one\ntwo", "two\nthree", "three\nfour"], "one two three four"),
        (["- Is it cold?\n- It is", "-5 today."], "— Is it cold?\n\n— It is -5 today."),
        (["PILOT: Go on.", ">> Why? >> So."], "PILOT: Go on.\n\n— Why?\n\n— So."),
        (
            ["[Pilot] It rose", "[Music] and fell.", "[Gulls]"],
            "Pilot: It rose [Music] and fell. [Gulls]",
        ),
        (["PILOT: Go.", "Remember: it is", "deep."], "PILOT: Go. Remember: it is deep."),
        (
            ["deck ipad: Hello.", "Clerk (she/her): Hi."],
            "deck ipad: Hello.\n\nClerk (she/her): Hi.",
        ),
        (
            ["<v A>Go.", "<v A>Note: now.", "<v B>No.", "<v B>No.", "Why?"],
            "A: Go. Note: now.\n\nB: No. No.\n\n— Why?",
        ),
        (["if x <5 &amp; y> 3, R&D", "uses <div>"], "if x <5 & y> 3, R&D uses <div>"),
        (
            ["司会：<ruby>港<rt>みなと</rt></ruby>は今年", "40隻を\n迎えました。"],
            "司会: 港は今年40隻を迎えました。",
        ),
    ],
)
def test_words_stay_with_whoever_said_them(cues, expected):
    assert read(vtt(*cues)).text == expected


def test_each_passage_of_a_long_speech_names_its_speaker_and_ends_a_sentence():
    page = read(vtt(*["<v Pilot>The tide turns twice", "<v Pilot>on every day of the year."] * 90))

    passages = [passage.text for passage in paragraphs(page)]

    assert len(passages) > 2
    assert all(it.startswith("Pilot: The tide") and it.endswith("year.") for it in passages)


def test_lines_with_no_valid_time_are_named_and_the_words_around_them_are_not_joined():
    text = "1\n00:00:01,000 --> 00:00:02,000\nWe did\n\n2\n00:00:0x,000 --> 00:00:03,000\nnot\n\n"
    page = read(text + "3\n00:00:03,000 --> 00:00:04,000\nsail.", "call.srt")

    assert page.text == "We did\n\nsail."
    assert page.omissions == (Omission(cause="cues", which="5–7"),)


@pytest.mark.parametrize(
    ("text", "cause"), [("WEBVTT\n\nNOTE a", "empty"), ("Dear all", "damaged")]
)
def test_a_file_with_no_cues_is_refused(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(text)


def test_however_cues_are_laid_out_every_word_comes_out_once_and_no_time_does():
    chance = random.Random(13)
    for _ in range(150):
        numbered, between = chance.random() < 0.5, chance.choice(["\n", "\n\n", "\n \n\n"])
        form = chance.choice(["<v {}>{}</v>", "{}: {}", "[{}] {}", ">> {}: {}"])
        time = chance.choice(["00:00:{:02},000", "00:{:02}.000", "0:0:{}.0"])
        said, cues = [], [chance.choice(["", "WEBVTT\n"])]
        for n in range(chance.randint(2, 8)):
            speaker = chance.choice(["Pilot", "Clerk"])
            words = [
                f"w{n}",
                *chance.choices(["tide", "tide", "42", "R&D"], k=chance.randint(0, 3)),
            ]
            said += [(speaker, word) for word in words]
            text = form.format(speaker, chance.choice(" \n").join(words))
            cues.append(
                f"{n + 1}\n" * numbered + f"{time.format(n)} --> {time.format(n + 1)}\n{text}"
            )
        page = read(between.join(cues))
        turns = (paragraph.split(": ") for paragraph in page.text.split("\n\n"))

        assert [(name, word) for name, text in turns for word in text.split()] == said, cues
        assert not page.omissions
