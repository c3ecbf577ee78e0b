/** The overlay's style sheet. It is adopted by a shadow root, which a content security policy allows. */
export const STYLES = `
:host { all: initial }
* { box-sizing: border-box; min-width: 0; scrollbar-width: thin; scrollbar-color: #465064 transparent }
[hidden] { display: none !important }
.panel, .tab, .stage { position: fixed; top: 0; z-index: 2147483647 }
.panel, .tab { right: 0; color: #dbe1ec; font: 12px/1.4 system-ui, sans-serif; color-scheme: dark }
.panel {
  bottom: 0; width: min(360px, 100vw); display: flex; flex-direction: column; overflow-y: auto;
  background: #161a23; box-shadow: 0 0 0 1px #303747;
}
.panel.left { right: auto; left: 0 }
section { border-top: 1px solid #2a3040 }
.dim { color: #8d97ab; white-space: nowrap; font-variant-numeric: tabular-nums }
.bar { display: flex; flex: none; align-items: center; gap: 6px; padding: 6px 8px }
.bar > .dim { flex: none }
.bar > .frame { flex: 1; text-align: right }

input, textarea {
  margin: 0; padding: 2px 6px; border: 1px solid #303747; border-radius: 4px;
  background: #0e1118; color: inherit; font: inherit; accent-color: #f5a25d;
}
textarea { resize: none; field-sizing: content; max-height: 8em }
:focus-visible { outline: 1px solid #f5a25d; outline-offset: -1px }
[type=button] { padding: 3px 9px; background: #242a38; cursor: pointer }
[type=button]:hover { background: #303850 }
[type=button][aria-pressed=true] { border-color: #f5a25d; background: #f5a25d; color: #161a23 }
[type=search] { flex: 1 }
input.tab { margin: 6px; opacity: 0.6 }
input.tab:hover, input.tab:focus-visible { opacity: 1 }

.tree { flex: 4 1 0; min-height: 100px; display: flex; flex-direction: column }
.list { flex: 1; min-height: 0; overflow: hidden auto; overflow-anchor: none; overscroll-behavior: contain; contain: strict }
.lines { position: sticky; top: 0 }
.line { display: flex; align-items: center; gap: 6px; padding-right: 8px; white-space: pre; cursor: default }
.line:hover { background: #202635 }
.line[aria-selected=true] { background: #4a3622 }
.line.faded { opacity: 0.5 }
.line .dim { flex: none; margin-left: auto }
.name, .type, .key, .value .dim { overflow: hidden; text-overflow: ellipsis }
.type { color: #7fb2ff }
.twisty { flex: none; display: grid; place-content: center; width: 16px; height: 100%; margin-right: -4px }
[aria-expanded] .twisty::before { content: ''; border: 4px solid transparent; border-left: 6px solid #8d97ab; border-right: 0 }
[aria-expanded=true] .twisty::before { rotate: 90deg }

.inspector { flex: 5 1 0; min-height: 100px; display: flex; flex-direction: column }
.path { flex: none; max-height: 4em; padding: 6px 8px; color: #8d97ab; overflow: hidden; overflow-wrap: anywhere }
.error { padding: 6px 8px; background: #4b1f24; color: #ffc9c4; overflow-wrap: anywhere }
.error:empty, .layers:empty { display: none }
.fields {
  display: grid; grid-template-columns: 42% 1fr; gap: 2px 6px; align-items: center; align-content: start;
  min-height: 0; padding: 0 8px 8px; overflow-y: auto; overscroll-behavior: contain;
}
h3 { grid-column: 1 / -1; margin: 6px 0 1px; color: #7fb2ff; font: inherit; font-weight: 600 }
.key, .value { line-height: 17px }
.key { padding: 3px 0; height: 23px }
.value { display: flex; gap: 4px }
.value > :not([type=checkbox], [type=color]) { flex: 1; width: 0 }
.value > [type=color] { width: 24px; height: auto; padding: 0 1px }
.value > .link { padding: 2px 6px; color: #7fb2ff; text-align: left }

.layers { display: flex; flex: none; flex-wrap: wrap; gap: 2px 10px; max-height: 76px; padding: 6px 8px; overflow-y: auto }
.layers label { display: flex; align-items: center; gap: 4px; cursor: pointer }

.graph { flex: none; padding: 6px 8px; font-variant-numeric: tabular-nums }
.caption { display: flex; justify-content: space-between }
canvas { display: block; width: 100%; height: 56px; margin: 4px 0; border-radius: 3px; background: #0e1118 }
.legend { display: grid; grid-template-columns: auto auto auto; gap: 0 10px; color: #aab3c5; font-size: 11px }
.legend span { display: flex; align-items: center; gap: 4px }
.legend i { flex: none; width: 7px; height: 7px; border-radius: 2px }
.legend b { margin-left: auto; padding-left: 4px; color: #dbe1ec; font-weight: 400 }

.stage { left: 0; transform-origin: 0 0; pointer-events: none }
.stage.picking { pointer-events: auto; cursor: crosshair }
svg { display: block; width: 100%; height: 100%; pointer-events: none }
path { fill: none; stroke-width: 2; stroke-linejoin: round; filter: drop-shadow(0 0 1px #000) drop-shadow(0 0 1px #000) }
path.selected { stroke: #ffb066 }
path.hovered { stroke: #6aa9ff; stroke-dasharray: 4 3 }
`
