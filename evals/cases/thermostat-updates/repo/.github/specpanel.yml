delegates:
  device:
    concerns: The boards, the bootloader and the firmware.
    sources: ["device/**"]
  field:
    concerns: Customers, installers and the fleet as it is in homes.
    sources: ["field/**"]
  assurance:
    concerns: Safety, security and release control.
    sources: ["assurance/**"]
