// Reviews a report as a user would, and writes down what the page shows.
addEventListener("load", async () => {
  const seen = [];
  const see = (...values) => seen.push(values.join(" ; "));
  const one = selector => document.querySelector(selector);
  const all = selector => [...document.querySelectorAll(selector)];
  const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const type = (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input"));
  const loaded = () => Promise.all(all("#stage img").map(image => image.complete || new Promise(done => image.onload = image.onerror = done)));
  const topmost = share => {
    const box = one("#stage .frame").getBoundingClientRect();
    return document.elementsFromPoint(box.left + share * box.width, box.top + box.height / 2).find(found => found.tagName === "IMG").alt;
  };
  try {
    see(document.title.split(" · ")[0], all(".tile").length, all(".group[open] .tile").length);
    see(...all(".group > summary").map(heading => heading.textContent));

    press("/");
    type(document.activeElement, "HAIR.png");
    see(all(".group:not([hidden]) .tile:not([hidden])").length);
    one("#select-all").click();
    type(one("#from"), "my report.zip");
    see(one("#command").textContent);
    one("#select-all").click();

    press("Enter");
    document.activeElement.click();
    await loaded();
    see(one("#name").textContent, one("#position").textContent, all("#stage img").map(image => image.naturalWidth));
    press("x");
    press("ArrowRight");
    press("x");
    see(one("#name").textContent, one("#command").textContent);

    press("w");
    await loaded();
    type(one("#stage input"), 30);
    see(topmost(0.25), topmost(0.35));
    press("b");
    await loaded();
    const before = topmost(0.5);
    await new Promise(done => new MutationObserver(done).observe(one("#stage figure"), { attributes: true }));
    see([before, topmost(0.5)].sort());
    press("d");
    press("z");
    see(topmost(0.5), one("#stage img").getBoundingClientRect().width / one("#stage .frame").clientWidth > 2);

    one("#close").click();
    type(one("#search"), "shot-201");
    one(".group:not([hidden]) .tile:not([hidden]) button").click();
    press("s");
    await loaded();
    see(one("#stage img").src.split(":")[0], all("#stage img").map(image => image.naturalWidth));
    see(quote("$it's", true), quote("it's a&b", true));
  } catch (error) {
    see(error.stack);
  }
  document.body.appendChild(document.createElement("output")).textContent = seen.join("\n");
});
