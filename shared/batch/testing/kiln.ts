/** Two inputs with unequal gains, an output of each scale, and an output that reads an earlier one. */
export const KILN = `
input Heat from 0 to 100 unit "°C"
  Low = triangle(0, 10, 20)
  Middle = triangle(40, 50, 60)
  High = triangle(80, 90, 100)
input Damp from 0 to 100 unit "%"
  Dry = triangle(0, 10, 20)
  Moist = triangle(40, 50, 60)
  Wet = triangle(80, 90, 100)
output Time from 0 to 60 unit "h"
  Short = triangle(0, 10, 20)
  Medium = triangle(20, 30, 40)
  Long = triangle(40, 50, 60)
output Risk ordered Slight, Some, Grave
output Defect one of Mould, Warping, Cracks
output Cost from 0 to 1000
rule cold_dry: if Heat is Low and Damp is Dry then Time is Long and Risk is Slight and Defect is Mould
rule cold_wet: if Heat is Low and Damp is Wet then Time is Long and Risk is Slight and Defect is Mould
rule warm_wet: if Heat is Middle and Damp is Wet then Time is Medium and Risk is Some and Defect is Warping
rule hot_dry: if Heat is High and Damp is Dry then Time is Short and Risk is Grave and Defect is Cracks
rule hot_moist: if Heat is High and Damp is Moist then Time is Short and Risk is Grave and Defect is Cracks
rule cheap: if Time is Short then Cost = 100
rule dear: if Time is Long then Cost = 900
`;
