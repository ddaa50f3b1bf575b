"""The frost alarm, which phones growers during blossom."""

ALARM_CELSIUS = 1.0


def tonight(weather, site):
    hours = weather.hourly(site, fields=["temperature", "wind", "precipitation"], ahead=48)
    return [hour for hour in hours if hour.is_dark][:12]


def evening_warning(weather, site, growers, messages):
    lowest = min(hour.temperature for hour in tonight(weather, site))
    if lowest <= ALARM_CELSIUS:
        for grower in growers:
            messages.text(grower, f"Frost is likely tonight: down to {lowest:.0f} degrees.")


def on_frost_reading(unit, celsius, growers, messages):
    if celsius <= ALARM_CELSIUS and not unit.alarmed_tonight:
        unit.alarmed_tonight = True
        for grower in growers:
            messages.call(grower, f"It is {celsius:.1f} degrees at {unit.place}.")
