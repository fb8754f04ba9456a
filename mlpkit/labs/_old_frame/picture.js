// Shows a lab's picture, reports the pointer, and keeps the clock.
// A view has one message under way at a time and waits for its acknowledgement, so a slow
// kernel never builds up a queue, and a lab stops playing when its view goes away.

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const canvas = document.createElement("canvas");
  canvas.className = "mlpkit-picture";
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("alt"));
  canvas.style.cssText = "display: block; max-width: 100%;";
  if (model.get("pointing")) canvas.style.cssText += "cursor: crosshair; touch-action: none;";
  el.append(canvas);
  const pen = canvas.getContext("2d");

  let events = [], stroke = [], waiting = false, alive = true;
  let timer = null, lastTick = 0, newest = 0;

  async function paint() {
    const number = ++newest;
    if (!model.get("png").byteLength) return;
    const picture = await createImageBitmap(new Blob([model.get("png")], { type: "image/png" }));
    if (number === newest) {
      const { width, height } = picture;
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height }); // slow, even if the size is the same
      }
      pen.drawImage(picture, 0, 0);
      ink();
      canvas.dataset.frame = number;
    }
    picture.close();
  }

  function ink() {
    if (!model.get("inks")) return;
    Object.assign(pen, { lineWidth: 8, lineCap: "round", lineJoin: "round", strokeStyle: "#222" });
    pen.beginPath();
    for (const { x, y } of stroke) pen.lineTo(x * canvas.width, y * canvas.height);
    pen.stroke();
  }

  function send() {
    if (waiting || !alive) return;
    clearTimeout(timer);
    const early = lastTick + 1000 * model.get("pace") - performance.now();
    const tick = model.get("playing") && early <= 0;
    if (tick) lastTick = performance.now();
    if (tick || events.length) {
      waiting = true;
      model.send({ view, tick, events });
      events = [];
    } else if (model.get("playing")) {
      timer = setTimeout(send, early);
    }
  }

  function acknowledged(message) {
    if (message.view !== view) return;
    waiting = false;
    send();
  }

  function report(kind, event) {
    if (!model.get("pointing")) return;
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width, y = (event.clientY - box.top) / box.height;
    if (kind === "hover" && events.at(-1)?.kind === "hover") events.pop();
    events.push({ kind, x, y, shift: event.shiftKey });
    stroke = kind === "down" || kind === "drag" ? [...stroke, { x, y }] : [];
    ink();
    send();
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    report("down", event);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return; // a second finger, or the palm
    if (stroke.length) report("drag", event);
    else if (model.get("hovers")) report("hover", event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (stroke.length && event.isPrimary) report("up", event);
  };
  // JupyterLab would take a shift-click as "select these cells".
  canvas.onmousedown = (event) => event.shiftKey && event.stopPropagation();

  model.on("change:png", paint);
  model.on("change:playing", send);
  model.on("msg:custom", acknowledged);
  paint();
  send();
  return () => {
    alive = false;
    clearTimeout(timer);
  };
}

export default { render };
