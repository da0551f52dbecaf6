/** The rule colours of the window's light theme. */
export const RULE_COLOURS = [
  ...['#d9620f', '#0b8f9e', '#c2388f', '#4c9420', '#8452d6', '#ad8500'],
  ...['#1f7fdb', '#d63a45', '#0d9468', '#96603c', '#b247cc', '#5c7899'],
];

export const REPORT_CSS = `
@page { size: A4; margin: 16mm 15mm 18mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt system-ui, sans-serif; color: #596272; } }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 880px; margin: 0 auto; padding: 40px 24px; background: #fff; color: #1b2029; font: 14px/1.5 Inter, system-ui, "Segoe UI", sans-serif; overflow-wrap: break-word; }
h1 { margin: 0 0 12px; font-size: 1.9em; line-height: 1.2; }
h2 { margin: 2em 0 0.6em; padding-bottom: 4px; border-bottom: 2px solid #1b2029; font-size: 1.25em; }
h3 { margin: 1.4em 0 0.3em; font-size: 1.15em; }
h4 { margin: 1.2em 0 0.1em; font-size: 1em; }
h2, h3, h4, :is(h2, h3, h4) + p { break-after: avoid; }
p { margin: 0.4em 0; }
a { color: #3d52d5; }
.muted, dt, thead th { color: #596272; }
.kicker { margin: 0; color: #3d52d5; font-size: 0.85em; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.working p, table, .legend { font-size: 0.88em; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px 20px; margin: 0; }
dd { margin: 0; }
code, .text { font: 0.86em/1.5 ui-monospace, "JetBrains Mono", Consolas, monospace; font-variant-ligatures: none; overflow-wrap: anywhere; }
table { width: 100%; margin: 6px 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { max-width: 26em; padding: 3px 12px 3px 0; border-bottom: 1px solid #e2e5ea; font-weight: 400; text-align: left; vertical-align: top; }
thead th { border-color: #c5cad3; font-weight: 500; vertical-align: bottom; }
tbody th { font-weight: 500; }
tr, figure, .quoted, .working section { break-inside: avoid; }
.narrow { width: auto; min-width: 50%; }
.figure { text-align: right; white-space: nowrap; }
.figure + :not(.figure) { padding-left: 12px; }
.rows td:nth-child(2) { width: 26%; }
.rows td:nth-child(3) { width: 20%; }
.rows p { margin: 0 0 6px; }
.rows td:nth-child(3) p > :first-child { font-weight: 600; }
.status { padding: 1px 8px; border: 1px solid; border-radius: 10px; font-size: 0.78rem; font-weight: 500; white-space: nowrap; vertical-align: 0.12em; }
.interval { margin: 0 4px; color: #596272; font-size: 0.9em; font-weight: 400; }
.rows .interval { display: block; margin: 0; font-size: inherit; }
.rows .status { display: block; padding: 0; border: 0; font-size: inherit; white-space: normal; vertical-align: baseline; }
.matched { color: #14713d; } .otherwise { color: #0c6c78; } .interpolated { color: #3d52d5; }
.extrapolated, .caution { color: #8f5400; } .incomplete { color: #923aa6; } .undecided { color: #bd2430; }
.quoted { margin: 6px 0; padding: 2px 0 2px 10px; border-left: 3px solid var(--ink); }
.quoted code { white-space: pre-wrap; }
.charts { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 8px 14px; margin-top: 14px; }
figure { margin: 0; }
figcaption { font-size: 0.85em; font-weight: 500; }
text { fill: #596272; font-size: 9px; text-anchor: middle; }
.axis { fill: none; stroke: #c5cad3; }
polyline { fill: var(--ink); fill-opacity: 0.13; stroke: var(--ink); stroke-linejoin: round; stroke-width: 1.3; }
.term { --ink: #c5cad3; fill: none; stroke-width: 0.8; }
.shared { stroke-dasharray: 5 5; }
.observed { --ink: #1b2029; stroke-width: 1.6; }
.intermediate { --ink: #3d52d5; fill: none; stroke-dasharray: 3 2; stroke-width: 1.1; }
.concluded { --ink: #3d52d5; fill-opacity: 0.3; }
.marks { overflow: visible; }
.value { stroke: #3d52d5; stroke-width: 2; }
.band { --ink: #3d52d52b; fill: var(--ink); }
.legend { display: flex; flex-wrap: wrap; gap: 0 16px; margin: 4px 0; padding: 0; list-style: none; break-before: avoid; }
.legend li:not(.plain)::before { content: ""; display: inline-block; width: 16px; margin-right: 6px; border-top: 2px solid var(--ink); vertical-align: middle; }
.legend li.band::before { border-top-width: 10px; }
.legend li.intermediate::before { border-top-style: dashed; }
.text { margin: 0; padding: 8px 8px 8px 4.5em; background: #f6f7f9; white-space: pre-wrap; }
.text li { min-height: 1.5em; padding-left: 6px; }
.text li::marker { content: counter(list-item) "  "; color: #6b7484; }
${RULE_COLOURS.map((colour, index) => `.rule-${index} { --ink: ${colour}; }`).join(' ')}
@media print { body { max-width: none; padding: 0; font-size: 9.5pt; } .status { font-size: 8pt; } .row { break-before: page; } a { color: inherit; text-decoration: none; } }
`;
