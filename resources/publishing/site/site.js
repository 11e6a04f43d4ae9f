// Search, lasting addresses and sound. The data comes in scripts under search/, each calling arrived().
const SHOWN = 50;
const loading = new Map();
const lexapp = { arrived: (name, data) => loading.get(name).resolve(data) };
const [box, found, results, nothing] = ["search", "found", "results", "nothing"].map((id) => document.getElementById(id));
const bytes = (text) => [...new TextEncoder().encode(text)];

function load(name) {
  if (!loading.has(name)) {
    const waiting = {};
    waiting.promise = new Promise((resolve) => { waiting.resolve = resolve; });
    loading.set(name, waiting);
    const script = document.createElement("script");
    script.src = `search/${name}.js`;
    script.onerror = () => { loading.delete(name); waiting.resolve(null); };
    document.head.append(script);
  }
  return loading.get(name).promise;
}

function searchKey(text) {
  const bare = text.normalize("NFKD").replace(/[\p{M}\p{Cf}\u0640]+/gu, "").toLowerCase();
  return [...bare].map((letter) => SAME_LETTERS[letter] ?? letter).join("").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

function result([headword, gloss, address]) {
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("a"));
  link.href = address;
  for (const text of [headword, gloss]) {
    link.append(Object.assign(document.createElement("bdi"), { textContent: text }), " ");
  }
  return item;
}

async function search() {
  const typed = box.value;
  const wanted = searchKey(typed);
  const name = bytes([...wanted].slice(0, 2).join("")).map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const data = wanted ? await load(name) : null;
  if (typed !== box.value) return;
  // Whole matches first; then headwords before forms, and forms before translations.
  const order = ([key, rank]) => (key === wanted ? rank : 4 + rank);
  const rows = (data?.keys ?? []).filter(([key]) => key.startsWith(wanted)).sort((a, b) => order(a) - order(b));
  const entries = [...new Set(rows.map((row) => row[2]))].slice(0, SHOWN);
  results.replaceChildren(...entries.map((number) => result(data.entries[number])));
  nothing.hidden = entries.length > 0;
  found.hidden = !wanted;
  document.querySelector("main").hidden = Boolean(wanted);
}

// index.html#ID leads to the page on which that entry stands in this printing.
async function follow() {
  const [entry, part] = decodeURIComponent(location.hash.slice(1)).split("/");
  if (!entry || document.getElementById(entry)) return;
  let low = 1;
  let high = 0;
  for (const byte of bytes(entry)) {  // Adler-32
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  const page = (await load(`at${(high * 65536 + low) % 251}`))?.[entry];
  if (page) location.replace(`${page}#${part ?? entry}`);
  else found.hidden = nothing.hidden = false;
}

box.addEventListener("input", search);
box.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  results.querySelector("a")?.click();
});
results.addEventListener("click", () => { box.value = ""; search(); });
document.addEventListener("click", (event) => {
  const sound = event.target.closest("a.sound");
  if (sound) {
    event.preventDefault();
    new Audio(sound.href).play();
  }
});
addEventListener("hashchange", follow);
follow();
