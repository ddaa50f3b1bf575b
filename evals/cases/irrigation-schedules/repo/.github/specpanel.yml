delegates:
  agronomy:
    concerns: The crops and the growers.
    sources: ["agronomy/**"]
  controls:
    concerns: Pumps, valves, sensors and the radio network.
    sources: ["controls/**"]
  compliance:
    concerns: The water licence and the safety of workers.
    sources: ["compliance/**"]
