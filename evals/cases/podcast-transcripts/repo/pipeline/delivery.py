"""Answering a request for an episode's audio."""

from pipeline import audio, sponsors, stats


def serve(episode, request):
    stats.count_download(episode, request.user_agent)
    parts = [episode.mp3]
    spot = sponsors.pick(episode.programme, region=request.region, seconds=(15, 45))
    if spot:
        parts.insert(0, spot.mp3)
    return audio.stream(parts, byte_range=request.range)
