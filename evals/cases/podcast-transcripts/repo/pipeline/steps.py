"""What happens to an episode after upload."""

from pipeline import audio, feeds


def check(episode):
    if audio.peak(episode.master) > -1.0:
        raise ValueError("the master clips")


def encode(episode):
    levelled = audio.normalise(episode.master, lufs=-16)
    episode.mp3 = audio.to_mp3(levelled, kbps=128)


def publish(episode):
    episode.published = True
    feeds.rebuild(episode.programme)


STEPS = [check, encode, publish]


def run(episode):
    for step in STEPS:
        step(episode)
        episode.save()
