/** The one style sheet of all pages. Nothing is loaded from elsewhere. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f5f7, #14171c);
  --card: light-dark(#fff, #1d2128);
  --well: light-dark(#f7f8fa, #242932);
  --line: light-dark(#e0e3e8, #343b46);
  --text: light-dark(#1a2029, #e7eaee);
  --quiet: light-dark(#5a6473, #a0a9b6);
  --accent: light-dark(#1558c0, #84b3ff);
  --good: light-dark(#13693c, #74d6a0);
  --warn: light-dark(#805000, #f0c36a);
  --bad: light-dark(#b02323, #ff9d94);
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
}
h1 { margin: 0; font-size: 1.6rem; line-height: 1.25; letter-spacing: -.01em; }
p { margin: 0; }
a, summary, button.link { color: var(--accent); cursor: pointer; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.quiet, dt, th { color: var(--quiet); }
.unseen { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; white-space: nowrap; }

.top, main { max-width: 78rem; margin: 0 auto; padding: 1rem 1.5rem; }
.top, .top nav { display: flex; justify-content: space-between; align-items: baseline; gap: 1.25rem; }
.brand { font-weight: 650; color: var(--quiet); }
main, .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; }
main.narrow { max-width: 30rem; margin-top: 8vh; }
.card, .sheet { background: var(--card); border: 1px solid var(--line); border-radius: 12px; }
.card { display: grid; gap: .85rem; padding: 1.75rem; overflow-wrap: anywhere; }
.card label { margin-bottom: -.5rem; font-weight: 600; }

button, input { font: inherit; }
button, input[type=password], input[type=text] {
  min-height: 2.75rem; padding: 0 1.1rem; border: 1px solid var(--quiet); border-radius: 8px;
  background: var(--card); color: inherit;
}
button { font-weight: 600; cursor: pointer; }
button.primary { background: var(--accent); border-color: var(--accent); color: var(--card); }
button.link { min-height: 0; padding: 0; border: 0; background: none; font-weight: 400; text-decoration: underline; }
input[type=checkbox] { width: 1.25rem; height: 1.25rem; margin: 0; accent-color: var(--accent); vertical-align: -.3rem; }

.good { --tone: var(--good); } .warn { --tone: var(--warn); } .bad { --tone: var(--bad); }
.note, .badge { background: color-mix(in srgb, var(--tone, var(--accent)) 10%, var(--card)); }
.note {
  padding: .6rem .9rem; border-left: 4px solid var(--tone, var(--accent)); border-radius: 6px;
  overflow-wrap: anywhere;
}
.note strong, .badge { color: var(--tone, var(--accent)); }
.badge { padding: .15rem .6rem; border-radius: 1rem; font-size: .85rem; font-weight: 600; white-space: nowrap; }

.heading { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: end; gap: .75rem 2rem; }
.company { font-weight: 600; color: var(--quiet); overflow-wrap: anywhere; }
.totals { text-align: right; }
.totals strong { display: block; font-size: 1.6rem; line-height: 1.25; font-variant-numeric: tabular-nums; }

.sheet { position: relative; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .95rem; }
th, td { padding: .6rem .75rem; text-align: left; vertical-align: top; }
th { font-size: .8rem; font-weight: 600; }
td { overflow-wrap: break-word; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number, .day { white-space: nowrap; }
.text { white-space: pre-wrap; unicode-bidi: isolate; }
.long { overflow-wrap: anywhere; }
.row .long { display: inline-block; min-width: min(10rem, 40vw); }
.item { border-top: 1px solid var(--line); }
.mark { width: 1%; padding-left: 1rem; }
.mark label { display: block; margin: -.6rem -.75rem -.6rem -1rem; padding: .6rem .75rem .6rem 1rem; cursor: pointer; }
.more > td { padding-top: 0; }
.more .stack { gap: .5rem; }
.more .note { padding: .35rem .7rem; font-size: .9rem; }
summary { width: fit-content; font-size: .9rem; }
details > dl, .beside > dl { margin-top: .4rem; padding: .75rem 1rem; border-radius: 8px; background: var(--well); }
dl { display: grid; grid-template-columns: fit-content(12rem) minmax(0, 1fr); gap: .3rem 1.25rem; margin: 0; }
dd { margin: 0; overflow-x: auto; }
.facts > dl { display: flex; flex-wrap: wrap; gap: .15rem .5rem; }
.facts > dl > dd { margin-right: 1rem; font-weight: 600; }
dd ul { margin: 0; padding: 0; list-style: none; }
dd table { width: auto; }
dd th, dd td { padding: .15rem 1.25rem .15rem 0; }
dd tbody tr { border-top: 1px solid var(--line); }
del { color: var(--quiet); } ins { font-weight: 600; text-decoration: none; }
.receipt a { display: block; max-width: 9rem; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.receipt img { display: block; width: 3rem; height: 3rem; object-fit: cover; object-position: top; }
.beside { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr)); gap: .75rem; align-items: start; }
.beside > iframe, .beside > img { width: 100%; height: 28rem; margin-top: .4rem; object-fit: contain; }
.beside > iframe, .beside > img, .receipt img { border: 1px solid var(--line); border-radius: 6px; }

.choice { counter-reset: ticked; }
.item:has(:checked) { counter-increment: ticked; }
.item:has(.mark input:not(:checked)) > .row > td:not(.mark) { color: var(--quiet); text-decoration: line-through; }
main:not(:has(.mark [checked]:not(:checked), .mark :checked:not([checked]))) .recount { display: none; }
main:has(.mark [checked]:not(:checked), .mark :checked:not([checked])) .totals strong {
  color: var(--quiet); text-decoration: line-through;
}
.ticked::before { content: counter(ticked); }
.actions {
  position: sticky; bottom: 0; display: flex; flex-wrap: wrap; align-items: center; gap: .5rem .75rem;
  padding: .75rem 0; background: var(--page); border-top: 1px solid var(--line);
}
.actions p { margin-right: auto; }
.actions a { margin-left: .5rem; }
html { scroll-padding-bottom: 8rem; }

@media (max-width: 44rem) {
  .top, main { padding: .75rem; }
  h1, .totals strong { font-size: 1.3rem; }
  .totals { text-align: left; }
  .items, .item, .item > tr, .item > tr > td { display: block; }
  .items > thead, .more > td:empty, .row > td:empty { display: none; }
  .item { padding: .6rem 0; }
  .item:first-of-type { border-top: 0; }
  .item > tr > td { width: auto; padding: .15rem .9rem; }
  .row > td[data-label]:not(:empty) {
    display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: .75rem; text-align: left;
  }
  .row > td[data-label]::before { content: attr(data-label); color: var(--quiet); }
  .mark label { margin: 0; padding: .4rem 0; font-weight: 600; }
  .mark .unseen { position: static; clip-path: none; margin-left: .5rem; }
  dl { grid-template-columns: 8rem minmax(0, 1fr); column-gap: .75rem; }
  details > dl, .beside > dl, dd dl { grid-template-columns: minmax(0, 1fr); gap: 0; }
  details > dl > dd { margin-bottom: .5rem; }
  .actions p { width: 100%; }
  .actions button { flex: auto; padding: 0 .6rem; }
}`;
