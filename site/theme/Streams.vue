<template>
  <figure class="streams">
    <div class="end"><strong>Client</strong><span>starts the server, and parses every line of its stdout</span></div>
    <div class="pipe stdin"><b>stdin</b><code>{"jsonrpc":"2.0","id":1,"method":…}</code></div>
    <div class="pipe stdout"><b>stdout</b><code>{"jsonrpc":"2.0","id":1,"result":…}</code></div>
    <div class="pipe stderr"><b>stderr</b><code>cache is cold</code></div>
    <div class="end server"><strong>Server</strong><span>your code, its libraries and its children</span></div>
    <div class="end log"><span>a log file, or nowhere</span></div>
  </figure>
</template>

<style scoped>
.streams {
  display: grid;
  grid-template-columns: minmax(74px, 1fr) minmax(0, 2.4fr) minmax(74px, 1fr);
  gap: 10px 0;
  margin: 24px 0;
}

.end {
  display: grid;
  grid-area: 1 / 1 / 3;
  align-content: center;
  padding: clamp(5px, 1.2vw, 14px);
  border: 2px solid var(--vp-c-text-1);
  border-radius: 12px;
  background: var(--card);
  text-align: center;
}

.end span {
  color: var(--vp-c-text-2);
  font-size: clamp(11px, 1.3vw, 13px);
  line-height: 1.4;
}

.server {
  grid-area: 1 / 3 / 4;
}

.log {
  grid-area: 3 / 1;
  border: 2px dashed var(--vp-c-border);
  background: none;
}

.pipe {
  display: grid;
  grid-column: 2;
  grid-template-rows: auto 12px 1fr;
  color: var(--stdin);
  font: 14px / 1.7 var(--vp-font-family-mono);
  text-align: center;
}

.pipe::before {
  grid-row: 2;
  background: currentColor;
  clip-path: polygon(0 50%, 12px 0, 12px 38%, 100% 38%, 100% 62%, 12px 62%, 12px 100%);
  content: "";
}

.stdin::before {
  scale: -1;
}

.stdout {
  color: var(--stdout);
}

.stderr {
  color: var(--stderr);
}

.streams .pipe code {
  padding: 0 8px 8px;
  background: none;
  font-size: 12px;
  overflow-wrap: anywhere;
}
</style>
