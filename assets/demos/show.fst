# Follows up the prompt of the cue list.
0 0:
    PROMPT_EVENT_SELECTED|0 WIND_PRESET|*|Strong
    <eps> SYNTH_START|kazami|voice|"A strong wind it is. Watch my scarf!"

0 0:
    PROMPT_EVENT_SELECTED|1 WIND_PRESET|*|Storm
    <eps> SYNTH_START|kazami|voice|"A storm? You asked for it!"
