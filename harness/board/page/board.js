// @ts-nocheck: this runs in the browser, and the project is type-checked for Node.
const POLL_MS = 1000;
const TIMEOUT_MS = 5000;
const [room, status, toggle] = ['room', 'status', 'projector'].map((id) => document.getElementById(id));
let shown = '';
let timer;
let latest = 0;

const onProjector = () => new URLSearchParams(location.search).has('projector');

/** Moves the key out of the address bar, where a projector would show it to the room. */
function takeKey() {
  if (location.hash) sessionStorage.setItem('key', location.hash.slice(1));
  history.replaceState(null, '', location.pathname + location.search);
}

function say(text, live = false) {
  if (status.textContent !== text) status.textContent = text;
  document.body.classList.toggle('live', live);
}

function show(html) {
  if (html !== shown) room.innerHTML = html;
  shown = html;
}

function lockOut() {
  say('No access');
  show(`<section class="card empty"><h2>This page needs the instructor's link</h2>
    <p class="quiet">Open the link that <code>stdio-lab board</code> printed. Each start prints a new one.</p></section>`);
}

async function ask(key) {
  const response = await fetch(`view/room${onProjector() ? '?projector' : ''}`, {
    headers: { authorization: `Bearer ${encodeURIComponent(key)}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return { code: response.status, html: await response.text() };
}

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  const key = sessionStorage.getItem('key');
  const answer = key ? await ask(key).catch(() => undefined) : { code: 401 };
  // An answer from before the view was switched may hold names.
  if (turn !== latest) return;
  if (answer?.code === 401) return lockOut();
  if (answer?.code === 200) {
    show(answer.html);
    say('Live', true);
  } else say('The board is not answering');
  timer = setTimeout(refresh, POLL_MS);
}

function begin() {
  takeKey();
  toggle.setAttribute('aria-pressed', onProjector());
  document.documentElement.classList.toggle('projector', onProjector());
  show('');
  refresh();
}

toggle.addEventListener('click', () => {
  history.replaceState(null, '', location.pathname + (onProjector() ? '' : '?projector'));
  begin();
});
addEventListener('hashchange', begin);
begin();
