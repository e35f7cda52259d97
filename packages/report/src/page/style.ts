export const style = `
:root {
  color-scheme: light dark;
  --page: #fff; --ink: #1c2330; --faint: #5d6878; --rule: #dde2e9; --tint: #f4f6f9; --link: #2460c2;
  --good: #12633f; --good-tint: #d9f2e5; --bad: #a11d31; --bad-tint: #fcdfe2; --warn: #7a4a00; --warn-tint: #ffeabf;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14181f; --ink: #e3e8ef; --faint: #9aa6b6; --rule: #2e3643; --tint: #1c222c; --link: #86b2f7;
    --good: #8fe0b6; --good-tint: #173a2b; --bad: #ffa9b4; --bad-tint: #4a1f27; --warn: #ffd58a; --warn-tint: #46340f;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 78rem; margin: 0 auto; padding: 2rem clamp(0.9rem, 4vw, 2.5rem) 5rem; overflow-wrap: anywhere;
  font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page); -webkit-text-size-adjust: 100%;
}
h1 { margin: 0; font-size: 1.9rem; letter-spacing: -0.02em; }
h2 { margin: 3rem 0 0.9rem; font-size: 1.2rem; line-height: 1.3; }
h2 small { display: block; font-size: 0.8rem; font-weight: 400; }
header p { margin: 0.3rem 0 1.2rem; }
header p, small, .notes, .command { color: var(--faint); }
code { padding: 0.1em 0.35em; border-radius: 4px; font: 0.92em ui-monospace, monospace; color: var(--ink); background: var(--tint); }
nav { display: flex; flex-wrap: wrap; gap: 0.4rem; margin-top: 1rem; font-size: 0.85rem; }
nav a { padding: 0.25rem 0.7rem; border-radius: 1rem; color: var(--link); background: var(--tint); text-decoration: none; }
nav a:hover { background: var(--rule); }
.notes, .command { max-width: 56rem; margin: 0.7rem 0 0; padding: 0; font-size: 0.82rem; list-style: none; }
.notes li + li { margin-top: 0.2rem; }
.command code { user-select: all; }

.menu { display: flex; align-items: center; gap: 0.6rem; margin-bottom: 0.7rem; font-size: 0.9rem; white-space: nowrap; }
.only { margin: 0 0 0.7rem; font-size: 0.9rem; }
select, input[type=search] {
  min-width: 0; padding: 0.35rem 0.5rem; border: 1px solid var(--rule); border-radius: 6px;
  font: inherit; font-size: 1rem; color: inherit; background: var(--page); text-overflow: ellipsis;
}
input[type=search] { width: 24rem; }

.scroll { width: fit-content; max-width: 100%; margin-bottom: 1rem; overflow: auto; border-block: 2px solid var(--ink); }
.scroll.long { max-height: 34rem; }
.long thead { position: sticky; top: 0; z-index: 2; }
table { border-spacing: 0; font-size: 0.85rem; line-height: 1.25; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 0.35rem 0.5rem; text-align: center; white-space: nowrap; background: var(--page); }
thead th { font-weight: 600; }
thead tr:last-child > * { border-bottom: 1px solid var(--ink); }
tbody tr + tr > * { border-top: 1px solid var(--rule); }
.group { white-space: normal; }
.first { border-left: 1px solid var(--rule); }
.label { text-align: left; }
td.label, .seeds { color: var(--faint); }
tbody th { font-weight: 500; }
tbody th small { display: none; }
.label:first-child { position: sticky; left: 0; z-index: 1; }
td small { display: block; font-size: 0.72rem; }
sup { line-height: 0; }
.quoted > * { font-style: italic; font-weight: 400; color: var(--faint); background: var(--tint); }
.held, .correct { color: var(--good); background: var(--good-tint); }
.reversed, .spurious { color: var(--bad); background: var(--bad-tint); }
.missed { color: var(--warn); background: var(--warn-tint); }
.held, .reversed { display: inline-block; padding: 0.1rem 0.55rem; border-radius: 1rem; font-weight: 600; }

.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 26rem), 1fr)); gap: 1.8rem 2.5rem; }
figure { margin: 0; }
figure svg { width: 100%; max-width: 35rem; }
.legend { columns: 17rem; margin-top: 0.8rem; font-size: 0.85rem; }
.legend label { display: block; padding: 0.15rem 0; break-inside: avoid; cursor: pointer; }

.mistakes { max-height: min(42rem, 80vh); margin-top: 0.6rem; overflow: auto; border: 1px solid var(--rule); border-radius: 8px; }
.mistakes:empty { display: none; }
article { padding: 0.8rem 1rem; border-bottom: 1px solid var(--rule); }
article p { margin: 0 0 0.4rem; }
article ul { margin: 0; padding: 0; font-size: 0.85rem; list-style: none; }
article li { display: flex; align-items: baseline; gap: 0.6rem; margin-top: 0.2rem; }
article li > :first-child { flex: 0 0 4.6rem; border-radius: 4px; font-size: 0.75rem; text-align: center; }
article i { margin: 0 0.2rem; color: var(--link); }
mark { border-radius: 3px; }

@media (max-width: 40rem) {
  .label + .label { display: none; }
  tbody th small { display: block; font-size: 0.72rem; font-weight: 400; }
  tbody .label:first-child { min-width: 8.5rem; white-space: normal; overflow-wrap: anywhere; }
  thead th, .words { white-space: normal; }
  th, td { padding-inline: 0.35rem; }
}
`;
