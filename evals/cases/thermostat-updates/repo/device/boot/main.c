#include "flash.h"
#include "recovery.h"
#include "watchdog.h"

#define MAX_FAILED_BOOTS 3

/* The application clears failed_boots once it has run for a minute. */
void boot(void)
{
    struct boot_record record = flash_read_boot_record();

    if (button_held(BUTTON_MODE) || record.failed_boots >= MAX_FAILED_BOOTS) {
        display_code("SE");
        recovery_wait_for_cable();
    }

    record.failed_boots++;
    flash_write_boot_record(record);
    watchdog_start();
    jump_to(slot_address(record.active_slot));
}
