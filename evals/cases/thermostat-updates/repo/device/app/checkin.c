#include "cloud.h"
#include "settings.h"

#define CHECKIN_INTERVAL_HOURS 24

void checkin_task(void)
{
    for (;;) {
        struct report report = {
            .serial = settings_serial(),
            .firmware = FIRMWARE_VERSION,
            .relay_cycles = relay_cycle_count(),
        };
        struct reply reply;

        if (cloud_post("/v2/checkin", &report, &reply) == 0)
            clock_set_utc(reply.now);
        sleep_hours(CHECKIN_INTERVAL_HOURS);
    }
}
