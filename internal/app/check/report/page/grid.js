// The thumbnails, grouped by cause, and the search.

const fold = text => text.normalize("NFKC").toLowerCase();

// The box round what changed, never too small to see.
function changedArea(shot) {
  const [left, top, right, bottom] = shot.difference.bounds;
  const [width, height] = sizeOf(shot);
  const box = element("span", { className: "area" });
  box.style.inset = [top / height, 1 - right / width, 1 - bottom / height, left / width].map(share => `max(0px, ${100 * share}% - 4px)`).join(" ");
  return box;
}

function makeTile(shot) {
  const [width, height] = sizeOf(shot);
  const preview = element("span", { className: "preview" });
  preview.style.setProperty("--aspect", width / height);
  if (shot.thumbnail) preview.append(element("img", { src: thumbnailOf(shot), alt: "", loading: "lazy" }));
  if (shot.status !== "passed" && shot.difference?.changed_pixels) preview.append(changedArea(shot));
  const name = element("bdi", { className: shot.warnings ? "warning" : "" }, ...shot.name.split(/(?=@)/).flatMap(part => [part, element("wbr")]));
  shot.button = element("button", { type: "button", title: [shot.name, ...shot.causes ?? [], ...shot.warnings ?? []].join("\n") }, element("span", { className: "well" }, preview), name);
  shot.button.addEventListener("click", () => openViewer(shown(), shot));
  shot.tile = element("div", { className: "tile" }, shot.button);
  if (shot.acceptable) {
    shot.box = element("input", { type: "checkbox", tabIndex: -1, ariaLabel: `Accept ${shot.name}` });
    shot.box.addEventListener("change", () => select([shot], shot.box.checked));
    shot.tile.append(shot.box);
  }
  shot.text = fold([shot.name, shot.status, shot.topic, ...shot.causes ?? [], ...shot.warnings ?? []].join("\n"));
  return shot.tile;
}

function makeGroup({ status, topic, shots: indices }) {
  const shots = indices.map(index => report.shots[index]);
  const box = element("input", { type: "checkbox", ariaLabel: "Accept all of these", hidden: !shots.some(shot => shot.acceptable) });
  const count = element("span", { className: "quiet" });
  const heading = element("summary", {}, box, element("span", { className: "badge", textContent: status }), element("bdi", { textContent: topic }), count);
  const openAtFirst = status !== "passed" || report.groups.length === 1;
  const section = element("details", { className: `group ${status}`, open: openAtFirst }, heading, element("div", { className: "tiles" }, ...shots.map(makeTile)));
  box.addEventListener("change", () => select(shots.filter(matching), box.checked));
  return { shots, box, count, section, openAtFirst };
}

const groups = report.groups.map(makeGroup);
const matching = shot => !shot.tile.hidden;
const shown = () => groups.filter(group => group.section.open).flatMap(group => group.shots.filter(matching));

function showTick(box, shots) {
  const offered = shots.filter(shot => shot.acceptable && matching(shot));
  const chosen = offered.filter(shot => selection.has(shot)).length;
  box.checked = chosen > 0 && chosen === offered.length;
  box.indeterminate = chosen > 0 && !box.checked;
}

function showSelection() {
  acceptable.forEach(shot => shot.box.checked = selection.has(shot));
  groups.forEach(group => showTick(group.box, group.shots));
  showTick(byId("select-all"), acceptable);
}

function search() {
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  for (const group of groups) {
    group.shots.forEach(shot => shot.tile.hidden = !words.every(word => shot.text.includes(word)));
    const found = group.shots.filter(matching).length;
    group.count.textContent = found === group.shots.length ? found : `${found} of ${group.shots.length}`;
    group.section.hidden = !found;
    group.section.open = group.openAtFirst || words.length > 0;
  }
  byId("nothing").hidden = !words.length || groups.some(group => !group.section.hidden);
  showSelection();
}

const focused = () => report.shots.find(shot => shot.tile.contains(document.activeElement));

function moveFocus(by) {
  const shots = shown();
  const at = shots.indexOf(focused());
  shots[at < 0 ? 0 : Math.max(0, Math.min(shots.length - 1, at + by))]?.button.focus();
}

// Goes to the nearest tile in the next row up or down, whichever group that is in.
function moveRow(direction) {
  const shots = shown();
  const at = shots.indexOf(focused());
  if (at < 0) return moveFocus(0);
  const place = shot => shot.tile.getBoundingClientRect();
  const from = place(shots[at]);
  let best;
  for (let i = at + direction; shots[i]; i += direction) {
    const { top, left } = place(shots[i]);
    if (best && top !== best.top) break;
    if (top !== from.top && (!best || Math.abs(left - from.left) < Math.abs(best.left - from.left))) best = { top, left, shot: shots[i] };
  }
  best?.shot.button.focus();
}

const gridKeys = {
  arrowleft: () => moveFocus(-1), arrowright: () => moveFocus(1), k: () => moveFocus(-1), j: () => moveFocus(1),
  arrowup: () => moveRow(-1), arrowdown: () => moveRow(1),
  x: () => focused() && select([focused()], !selection.has(focused())),
  "/": () => byId("search").select(),
};

document.addEventListener("keydown", event => {
  if (viewer.dialog.open) onKey(event, viewerKeys);
  else if (event.isComposing) return;
  else if (event.target.id === "search") onKey(event, { enter: () => moveFocus(0), arrowdown: () => moveFocus(0) });
  else if (event.target.id !== "from") onKey(event, gridKeys);
});
document.addEventListener("selected", showSelection);
viewer.dialog.addEventListener("close", () => viewed().button.focus());
byId("search").addEventListener("input", search);
byId("select-all").addEventListener("change", event => select(acceptable.filter(matching), event.target.checked));
byId("groups").append(...groups.map(group => group.section));
search();
showCommand();
