"""The RSS feed of a programme."""

from xml.etree.ElementTree import Element, SubElement, tostring

NEWEST = 300


def rebuild(programme):
    channel = Element("channel")
    SubElement(channel, "title").text = programme.title
    for episode in programme.published_episodes()[:NEWEST]:
        item = SubElement(channel, "item")
        SubElement(item, "title").text = episode.title
        SubElement(item, "guid").text = episode.id
        SubElement(item, "enclosure", url=episode.audio_url, type="audio/mpeg")
    programme.store_feed(tostring(channel))
