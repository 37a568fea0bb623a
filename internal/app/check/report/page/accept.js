// The selection, and the one command that accepts it.

const report = JSON.parse(document.getElementById("data").textContent);
const byId = id => document.getElementById(id);

// Text from a suite only ever becomes a text node or an attribute's value.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const selection = new Set();
const acceptable = report.shots.filter(shot => shot.acceptable);
const onWindows = navigator.platform.startsWith("Win");

// Quotes for the reader's shell, by the rules of command.go.
function quote(word, windows = onWindows) {
  if (/^[\p{L}\p{N}_./][\p{L}\p{N}_./@:+-]*$/u.test(word)) return word;
  if (!windows) return `'${word.replaceAll("'", "'\\''")}'`;
  return /[$`%"“”„]/.test(word) ? `'${word.replace(/['‘’‚‛]/g, "$&$&")}'` : `"${word}"`;
}

const option = (name, value) => value.startsWith("-") ? quote(`--${name}=${value}`) : `--${name} ${quote(value)}`;

// The shortest options that pick out exactly the selection, since a command line is limited in length.
function selectionOptions() {
  const chosen = acceptable.filter(shot => selection.has(shot));
  const left = acceptable.filter(shot => !selection.has(shot));
  const filters = shots => shots.map(shot => option("filter", shot.name));
  if (!report.folder || !report.whole) return filters(chosen);
  const partial = new Set(left.map(shot => shot.topic));
  const topics = new Set(chosen.map(shot => shot.topic).filter(topic => !partial.has(topic)));
  return [
    left.map(shot => option("skip", shot.name)),
    filters(chosen),
    [...topics].map(topic => option("cause", topic)).concat(filters(chosen.filter(shot => !topics.has(shot.topic)))),
  ].reduce((best, other) => other.join(" ").length < best.join(" ").length ? other : best);
}

function command() {
  const suite = quote(report.suite.replace(/^-/, "./-"));
  const start = report.folder ? ["accept", suite, option("from", byId("from").value)] : ["check", suite, "--update"];
  return ["kazami", ...start, ...selectionOptions()].join(" ");
}

function showCommand() {
  byId("selected").textContent = `${selection.size} of ${acceptable.length} selected`;
  byId("command").textContent = selection.size ? command() : "Select pictures to get the command that accepts them.";
  byId("command").classList.toggle("quiet", !selection.size);
  byId("copy").disabled = !selection.size;
  byId("copy").textContent = "Copy";
}

function select(shots, on) {
  for (const shot of shots.filter(shot => shot.acceptable)) {
    on ? selection.add(shot) : selection.delete(shot);
  }
  document.dispatchEvent(new Event("selected"));
}

// A downloaded page knows where it has been put.
function ownFolder() {
  if (location.protocol !== "file:") return report.folder;
  const folder = decodeURIComponent(location.pathname.replace(/\/[^/]*$/, "")).replace(/^\/(?=[A-Za-z]:)/, "");
  return location.host ? `//${location.host}${folder}` : folder;
}

byId("accept").hidden = !acceptable.length;
byId("from-label").hidden = !report.folder;
byId("from").value = ownFolder();
byId("from").addEventListener("input", showCommand);
document.addEventListener("selected", showCommand);
byId("copy").addEventListener("click", async () => {
  getSelection().selectAllChildren(byId("command"));
  try {
    await navigator.clipboard.writeText(byId("command").textContent);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Selected"; // a page served over plain HTTP has no clipboard
  }
});
