"use strict";

const closeUpTiles = 6; // along the close-up's longer side

// Draws a region of expected to the left of the slider, and of actual to its right.
function drawWipe(wipe, expected, actual, region) {
  const canvas = wipe.querySelector("canvas");
  const percent = Number(wipe.querySelector("input").value);
  const split = Math.round(region.width * percent / 100);
  canvas.width = region.width;
  canvas.height = region.height;
  const context = canvas.getContext("2d");
  context.drawImage(actual, -region.x, -region.y);
  context.beginPath();
  context.rect(0, 0, split, region.height);
  context.clip();
  context.clearRect(0, 0, split, region.height);
  context.drawImage(expected, -region.x, -region.y);
  wipe.style.setProperty("--split", `${percent}%`);
}

function setUpWipes(pair) {
  const pictures = pair.previousElementSibling;
  const expected = pictures.querySelector(".expected");
  const actual = pictures.querySelector(".actual");
  const [whole, closeUp] = pair.querySelectorAll(".wipe");
  const all = { x: 0, y: 0, width: actual.naturalWidth, height: actual.naturalHeight };
  const tile = Number(pair.dataset.tile) || 16;
  const scale = Math.min(1, closeUpTiles * tile / Math.max(all.width, all.height));
  const near = { width: Math.ceil(all.width * scale), height: Math.ceil(all.height * scale) };
  const draw = () => {
    drawWipe(whole, expected, actual, all);
    drawWipe(closeUp, expected, actual, near);
  };
  const lookAt = (x, y) => {
    near.x = Math.round(Math.max(0, Math.min(all.width - near.width, x - near.width / 2)));
    near.y = Math.round(Math.max(0, Math.min(all.height - near.height, y - near.height / 2)));
    draw();
  };
  pair.addEventListener("input", draw);
  for (const picture of pictures.querySelectorAll("img")) {
    picture.addEventListener("click", event => {
      const zoom = all.width / picture.clientWidth;
      lookAt(event.offsetX * zoom, event.offsetY * zoom);
    });
  }
  lookAt(Number(pair.dataset.x) + tile / 2, Number(pair.dataset.y) + tile / 2);
  pair.hidden = false;
}

function setUpCopy(button) {
  const command = button.previousElementSibling;
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // a page served over plain HTTP has no clipboard
    }
  });
  button.hidden = false;
}

addEventListener("load", () => {
  document.querySelectorAll(".pair").forEach(setUpWipes);
  document.querySelectorAll(".accept button").forEach(setUpCopy);
});
