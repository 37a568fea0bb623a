// One shot at a time, large: side by side, blinking, wiped or as its difference.

const viewer = { dialog: byId("viewer"), shots: [], at: 0, mode: "side", zoomed: false, focus: [0.5, 0.5], blinker: 0 };
const tileSide = 16;
const closeUpSide = 128; // pixels along the picture's longer side
const blinkMilliseconds = 450;

const sizeOf = shot => shot.size.split("x").map(Number);
const thumbnailOf = shot => shot.thumbnail && `data:image/jpeg;base64,${shot.thumbnail}`;
const viewed = () => viewer.shots[viewer.at];

function picture(address, role) {
  const image = element("img", { src: address, className: role, alt: role, draggable: false });
  image.addEventListener("error", () => image.closest("figure")?.classList.add("lost"));
  return image;
}

// Pictures lie over one another in a frame, which the close-up enlarges them within.
function figure(caption, ...pictures) {
  const frame = element("div", { className: "frame" }, ...pictures.map(image => element("div", { className: "layer" }, image)));
  frame.addEventListener("click", event => {
    if (event.target.type === "range") return;
    const box = event.target.getBoundingClientRect();
    viewer.focus = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    viewer.zoomed = true;
    showZoom();
  });
  return element("figure", {}, element("figcaption", {}, ...[caption].flat()), frame);
}

function differenceFigure(shot) {
  const key = (className, textContent) => element("i", { className, textContent });
  return figure(["Difference", key("changed", "changed"), key("smoothed", "anti-aliasing"), key("masked", "masked")], picture(shot.pictures.difference, "difference"));
}

const modes = {
  side(shot) {
    const { expected, actual, rejected, difference } = shot.pictures;
    return [
      expected && figure("Expected", picture(expected, "expected")),
      actual && figure("Actual", picture(actual, "actual")),
      rejected && figure("Not fit to be a baseline", picture(rejected, "actual")),
      difference && differenceFigure(shot),
      !actual && !rejected && shot.thumbnail && figure("Thumbnail", picture(thumbnailOf(shot), "thumbnail")),
    ].filter(Boolean);
  },
  blink(shot) {
    const both = overlaid(shot, "Actual");
    viewer.blinker = setInterval(() => {
      both.firstChild.textContent = both.classList.toggle("earlier") ? "Expected" : "Actual";
    }, blinkMilliseconds);
    return [both];
  },
  wipe(shot) {
    const both = overlaid(shot, "Expected ◂ drag ▸ Actual");
    const slider = element("input", { type: "range", min: 0, max: 100, step: 0.5, value: 50, ariaLabel: "Wipe from expected to actual" });
    slider.addEventListener("input", () => both.style.setProperty("--split", `${slider.value}%`));
    slider.addEventListener("pointerup", () => viewer.dialog.focus()); // so that the arrows go on stepping
    both.lastChild.append(slider);
    return [both];
  },
  difference: shot => [differenceFigure(shot)],
};

const overlaid = (shot, caption) => figure(caption, picture(shot.pictures.actual ?? shot.pictures.rejected, "actual"), picture(shot.pictures.expected, "expected"));

function showZoom() {
  const scale = viewer.zoomed ? Math.max(2, Math.max(...sizeOf(viewed())) / closeUpSide) : 1;
  const shift = viewer.focus.map(share => `${-100 * Math.max(0, Math.min(scale - 1, share * scale - 0.5))}%`);
  byId("stage").style.setProperty("--zoom", `translate(${shift}) scale(${scale})`);
  byId("stage").classList.toggle("zoomed", viewer.zoomed);
  byId("zoom").ariaPressed = viewer.zoomed;
}

function showPictures() {
  const shot = viewed();
  const comparable = Boolean(shot.pictures.difference);
  const mode = comparable ? viewer.mode : "side";
  const [width, height] = sizeOf(shot);
  clearInterval(viewer.blinker);
  const figures = modes[mode](shot);
  const stage = byId("stage");
  stage.className = mode;
  stage.replaceChildren(...figures);
  stage.style.setProperty("--aspect", width / height);
  stage.style.setProperty("--columns", width > 2.5 * height ? 1 : figures.length);
  stage.style.setProperty("--rows", width > 2.5 * height ? figures.length : 1);
  for (const button of document.querySelectorAll("[data-mode]")) {
    button.ariaPressed = button.dataset.mode === mode;
    button.disabled = !comparable;
  }
  showZoom();
}

function showShot(at) {
  viewer.at = Math.max(0, Math.min(viewer.shots.length - 1, at));
  const shot = viewed();
  const line = className => textContent => element("li", { className, textContent });
  viewer.dialog.className = byId("status").textContent = shot.status;
  byId("name").textContent = shot.name;
  byId("facts").textContent = `step ${shot.step} · ${shot.size} · line ${shot.line}`;
  byId("position").textContent = `${viewer.at + 1} / ${viewer.shots.length}`;
  byId("measure").textContent = shot.measure ?? "";
  byId("causes").replaceChildren(...(shot.causes ?? []).map(line("")), ...(shot.warnings ?? []).map(line("warning")));
  byId("choose-label").hidden = !shot.acceptable;
  byId("choose").checked = selection.has(shot);
  viewer.focus = sizeOf(shot).map((side, axis) => shot.difference?.changed_pixels ? (shot.difference.tile[axis] + tileSide / 2) / side : 0.5);
  showPictures();
}

function openViewer(shots, shot) {
  viewer.shots = shots;
  viewer.dialog.showModal();
  viewer.dialog.focus();
  showShot(shots.indexOf(shot));
}

function setMode(mode) {
  viewer.mode = mode;
  showPictures();
}

function toggleZoom() {
  viewer.zoomed = !viewer.zoomed;
  showZoom();
}

const step = by => () => showShot(viewer.at + by);
const toggleChosen = () => select([viewed()], !selection.has(viewed()));
const viewerKeys = {
  arrowleft: step(-1), arrowright: step(1), k: step(-1), j: step(1), x: toggleChosen, z: toggleZoom,
  s: () => setMode("side"), b: () => setMode("blink"), w: () => setMode("wipe"), d: () => setMode("difference"),
};

// Runs the action of a plain key, and leaves the browser's own shortcuts and a slider's arrows alone.
function onKey(event, actions) {
  const action = actions[event.key.toLowerCase()];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey && !(event.target.type === "range" && event.key.startsWith("Arrow"))) {
    event.preventDefault();
    action();
  }
}

viewer.dialog.addEventListener("close", () => viewer.dialog.open || clearInterval(viewer.blinker));
document.addEventListener("selected", () => byId("choose").checked = selection.has(viewed()));
document.querySelectorAll("[data-mode]").forEach(button => button.addEventListener("click", () => setMode(button.dataset.mode)));
byId("previous").addEventListener("click", step(-1));
byId("next").addEventListener("click", step(1));
byId("zoom").addEventListener("click", toggleZoom);
byId("choose").addEventListener("change", toggleChosen);
byId("close").addEventListener("click", () => viewer.dialog.close());
