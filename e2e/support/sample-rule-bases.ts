export const FAN_RULE_BASE = `input Heat from 0 to 40
  Cold = triangle(0, 5, 10)
  Hot = triangle(30, 35, 40)
output Fan from 0 to 100
  Slow = triangle(0, 10, 20)
  Fast = triangle(80, 90, 100)
if Heat is Cold then Fan is Slow
if Heat is Hot then Fan is Fast
`;

/** Has an output of each scale, and a case in a gap. */
export const KILN_RULE_BASE = `input Thickness from 10 to 100 unit "mm"
  Thin   = trapezoid(10, 10, 20, 35)
  Medium = triangle(40, 55, 70)
  Thick  = trapezoid(75, 90, 100, 100)
input Wetness from 10 to 70 unit "%"
  terms Low, Middling, High
input Wood one of Pine, Oak
output Drying from 0 to 120 unit "h"
  Short  = trapezoid(0, 0, 10, 30)
  Usual  = triangle(30, 50, 70)
  Long   = trapezoid(70, 105, 120, 120)
output Risk ordered Slight, Some, Grave
output Schedule one of Fast, Stepped, Gentle
rule boards: if Thickness is Thin and Wetness is Low
  then Drying is Short and Risk is Slight and Schedule is Fast
rule green: if Thickness is Thin and Wetness is High
  then Drying is Usual and Risk is Some and Schedule is Stepped
rule planks: if Thickness is Medium and Wetness is Low and Wood is Oak
  then Drying is Usual and Risk is Some and Schedule is Stepped
rule beams: if Thickness is Thick and Wetness is High
  then Drying is Long and Risk is Grave and Schedule is Gentle
case: given Thickness = 73, Wetness = 34, Wood = Oak
`;

export const FAN_FCL = `FUNCTION_BLOCK fan
VAR_INPUT Heat : REAL; END_VAR
VAR_OUTPUT Fan : REAL; END_VAR
FUZZIFY Heat
  TERM Cold := (0, 0) (5, 1) (10, 0);
  TERM Hot := (30, 0) (35, 1) (40, 0);
END_FUZZIFY
DEFUZZIFY Fan
  TERM Slow := (0, 0) (10, 1) (20, 0);
  TERM Fast := (80, 0) (90, 1) (100, 0);
  METHOD : COG;
END_DEFUZZIFY
RULEBLOCK rules
  RULE 1 : IF Heat IS Cold THEN Fan IS Slow;
  RULE 2 : IF Heat IS Hot THEN Fan IS Fast;
END_RULEBLOCK
END_FUNCTION_BLOCK
`;
