/** The report's style sheet. Print is always light, and needs no background to be read. */
export const STYLE = `
:root {
  --page: #fff; --raised: #f4f6f9; --line: #d9dde4; --text: #1a202b; --muted: #566072; --accent: #1d5bc7;
  --up: #087353; --down: #bd2c34; --warn: #7a5108; --warned: #fdf4de; --violet: #6a4bc4;
  font: 15px/1.55 Inter, system-ui, -apple-system, 'Segoe UI', sans-serif;
  -webkit-text-size-adjust: 100%;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #0f1217; --raised: #181d25; --line: #2b323e; --text: #dfe4ec; --muted: #98a2b3; --accent: #6ea8fe;
    --up: #3fc495; --down: #f67d7d; --warn: #e3b04b; --warned: #2b2413; --violet: #b49cf5;
  }
}
* { box-sizing: border-box; }
body { max-width: 928px; margin: 0 auto; padding: 40px 24px; background: var(--page); color: var(--text); overflow-wrap: break-word; }
h1, h2, h3, h4 { margin: 0; line-height: 1.25; break-after: avoid; }
h1 { font-size: 2rem; letter-spacing: -0.02em; }
h2 { margin: 2.4rem 0 0.8rem; padding-bottom: 0.4rem; border-bottom: 2px solid var(--text); font-size: 1.2rem; }
h3 { margin: 1.6rem 0 0.6rem; font-size: 1.05rem; }
h4 { font-size: 1rem; }
h4 .muted { font-weight: 400; }
p, ul { margin: 0.55rem 0; }
ul { padding-left: 1.1rem; }
li { margin: 0.3rem 0; break-inside: avoid; }
dl, dd, figure { margin: 0; }
.muted, dt, figcaption, footer, th { color: var(--muted); }
p > .muted:only-child, li > .muted, td .muted { font-size: 0.87rem; }
.brand { color: var(--accent); font-size: 0.75rem; font-weight: 700; letter-spacing: 0.1em; text-transform: uppercase; }
.up { --tone: var(--up); }
.down { --tone: var(--down); }
.flat { --tone: var(--muted); }
.callout { padding: 0.55rem 0.9rem; border-left: 4px solid var(--warn); border-radius: 4px; background: var(--warned); }

.verdict { margin-top: 1.2rem; padding: 1.2rem 1.4rem 0.7rem; border: 1px solid var(--line); border-top: 5px solid var(--tone); border-radius: 8px; background: var(--raised); }
.verdict h2 { margin: 0; padding: 0; border: 0; color: var(--tone); font-size: 1.9rem; letter-spacing: -0.01em; }
.verdict .callout { margin: 0.3rem 0; padding-block: 0.15rem; }
.verdict h2 b { color: var(--text); }
.verdict h2 .vote { margin-right: 0.3rem; font-size: 1.1rem; vertical-align: 0.25rem; }
.figures dd .muted { display: block; font-size: 0.82rem; font-weight: 400; }
.figures { display: flex; flex-wrap: wrap; gap: 0.6rem 2.2rem; margin: 0.8rem 0 1rem; }
.figures dt { font-size: 0.8rem; }
.figures dd { font-size: 1.25rem; font-weight: 650; font-variant-numeric: tabular-nums; }
.terms div { display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); gap: 0 1rem; padding: 0.5rem 0; border-top: 1px solid var(--line); break-inside: avoid; }
.terms ul { margin: 0; }
.terms li:first-child { margin-top: 0; }
.quotations { margin: 0.5rem 0; padding: 0.5rem 0 0 1.8rem; border-top: 1px solid var(--line); font-size: 0.87rem; }
.quotations li { scroll-margin-top: 30vh; }
.quotations li:target { background: var(--warned); }

.cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0.8rem; }
.card { padding: 0.8rem 1rem 0.4rem; border: 1px solid var(--line); border-left: 3px solid var(--tone); border-radius: 6px; font-size: 0.93rem; }
.card:last-child:nth-child(odd) { grid-column: 1 / -1; }
.vote { padding: 0.05em 0.45em; border: 1px solid; border-radius: 4px; color: var(--tone); font-size: 0.8rem; white-space: nowrap; }
.verified { text-decoration: underline dotted var(--muted); text-underline-offset: 3px; }
mark { padding: 0 0.25em; border-bottom: 1px solid; border-radius: 3px; background: var(--warned); color: var(--warn); }
mark.wrong { color: var(--down); }
a { padding: 0 0.35em; border: 1px solid var(--line); border-radius: 4px; color: var(--accent); font-size: 0.76rem; text-decoration: none; }

table { width: 100%; margin: 0.6rem 0 1rem; border-collapse: collapse; font-size: 0.9rem; }
th, td { padding: 0.35rem 0.9rem 0.35rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
th { font-size: 0.78rem; font-weight: 600; }
:is(th, td):last-child { padding-right: 0; }
tr { break-inside: avoid; scroll-margin-top: 30vh; }
tr:target { background: var(--warned); }
tr[id] td:nth-child(odd) { overflow-wrap: anywhere; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }

figure { break-inside: avoid; }
figcaption, footer { font-size: 0.82rem; }
svg { display: block; width: 100%; margin-bottom: 0.4rem; font-size: 11.5px; font-variant-numeric: tabular-nums; }
svg.narrow { display: none; }
path, polyline { fill: none; stroke: currentColor; }
text { fill: currentColor; }
.grid { color: var(--line); stroke-width: 0.6; }
.tick { color: var(--muted); }
.rise, .target { color: var(--up); }
.fall, .stop { color: var(--down); }
.rise { fill: var(--page); }
.fall { fill: currentColor; }
.fast { color: var(--accent); stroke-width: 1.5; }
.slow { color: var(--violet); stroke-width: 1.5; stroke-dasharray: 5 3; }
.level { stroke-dasharray: 6 4; }
.level:is(.close, .change) { stroke-dasharray: 1 3; }
.change { color: var(--warn); }
.cone, .cone-end { color: var(--accent); }
polygon.cone { fill: currentColor; fill-opacity: 0.12; stroke: currentColor; stroke-opacity: 0.7; }
.cone.inner { stroke-dasharray: 2 3; }
text.cone { text-anchor: end; }
text:not(.tick) { font-weight: 650; }
.key { margin-right: 0.7rem; white-space: nowrap; }
.key::before { content: ''; display: inline-block; width: 1.3rem; margin-right: 0.3rem; border-top: 2px solid; vertical-align: middle; }
.key.slow::before { border-top-style: dashed; }
footer { margin-top: 2.5rem; padding-top: 0.5rem; break-inside: avoid; }
footer p:first-child { color: var(--text); font-weight: 600; }

@media screen and (max-width: 640px) {
  body { padding: 20px 14px; }
  h1, .verdict h2 { font-size: 1.5rem; }
  .verdict { padding-inline: 0.9rem; }
  .cards, .terms div { grid-template-columns: minmax(0, 1fr); }
  svg.wide, .stacks thead { display: none; }
  svg.narrow, .stacks, .stacks tbody, .stacks tr { display: block; }
  .stacks tr { padding: 0.45rem 0; border-bottom: 1px solid var(--line); }
  .stacks td { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); gap: 0.5rem; padding: 0.08rem 0; border: 0; text-align: left; white-space: normal; }
  .stacks td:has(> :empty) { display: none; }
  .stacks td::before { content: attr(data-label); color: var(--muted); font-size: 0.8rem; }
  .stacks td:first-child { display: block; font-weight: 600; }
  .stacks td:first-child::before { content: none; }
}
@page { margin: 16mm 14mm; @bottom-right { content: counter(page) ' / ' counter(pages); color: #566072; font: 8pt sans-serif; } }
@media print {
  :root { font-size: 9.5pt; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  h2 { margin-top: 1.6rem; }
  .card { break-inside: avoid; }
}
`;
