// Reads slips with the phone's camera, which a browser offers only in a secure context.

import { recall, remember } from "../shared/storage.js";
import { Sightings } from "./model/sightings.js";
import { readSlip } from "./model/slip.js";
import { play } from "./sound.js";

const FRAME_EVERY_MS = 250;
const FRAME_WIDTH = 640;
const FRAME_HEIGHT = 480;
const JPEG_QUALITY = 0.6;
const SERVER_PATIENCE_MS = 2000;
/** A picture that has not changed is sent to the server only this often. */
const STILL_EVERY_MS = 2000;
/** How long a refusal or a slip's number is safe from the next scan. */
const READING_TIME_MS = 2500;
const REACTION_MS = 400;

export class Camera {
  constructor(desk) {
    this.desk = desk;
    const readsSlips = ["checker", "swapper"].includes(desk.station.setup.role);
    this.available = readsSlips && Boolean(navigator.mediaDevices?.getUserMedia);
    this.wanted = this.available && recall("camera") === true;
    this.stream = null;
    this.failure = null;
    this.sightings = new Sightings();
    if (!this.available) return;
    addEventListener("visibilitychange", () => this.follow());
    setInterval(() => this.look(), FRAME_EVERY_MS);
    this.follow();
  }

  get hasJustChangedSlip() {
    return performance.now() - this.changedAt < REACTION_MS;
  }

  /** Whether the server has to read the frames. */
  get needsServer() {
    return !this.detector || this.detectorWorks === false;
  }

  toggle() {
    this.wanted = !this.wanted;
    this.failure = null;
    remember("camera", this.wanted);
    this.follow();
  }

  /** Opens or releases the camera, as the volunteer and the page's visibility ask. */
  async follow() {
    const asked = Symbol();
    this.asked = asked;
    stop(this.stream);
    this.stream = null;
    if (!this.wanted || document.hidden) return;
    try {
      this.detector = await nativeDetector();
      const video = { facingMode: "environment", width: { ideal: 1280 } };
      const stream = await navigator.mediaDevices.getUserMedia({ video });
      if (this.asked !== asked) return stop(stream);
      this.stream = stream;
      stream.getTracks()[0].onended = () => this.follow();
    } catch {
      [this.wanted, this.failure] = [false, "cameraRefused"];
    }
    this.desk.redraw();
  }

  /** Called after each drawing, which may have made a new video element. */
  attach() {
    this.video = document.querySelector(".viewfinder video");
    if (!this.video || this.video.srcObject === this.stream) return;
    this.video.muted = true;
    this.video.srcObject = this.stream;
  }

  async look() {
    if (this.isReading || !this.stream || !this.video?.videoWidth || this.isPaused) return;
    this.isReading = true;
    const texts = await this.read().catch(() => null);
    this.isReading = false;
    const code = texts && !this.isPaused && this.sightings.see(texts, performance.now());
    if (code) this.use(code);
  }

  /** A scan must not replace what is being typed or amended, or a verdict that is not yet read. */
  get isPaused() {
    const { form, editing, panelOpen, current } = this.desk;
    if (form.typing || editing || panelOpen) return true;
    if (current?.state === "waiting" && !current.late) return true;
    const mustBeRead = current?.state === "refused" || current?.given;
    return Boolean(mustBeRead) && Date.now() - current.since < READING_TIME_MS;
  }

  use(code) {
    const { form, current, registration, problem, redraw } = this.desk;
    const slip = readSlip(code);
    const isOnShow = slip.team === registration?.number && slip.problem === problem?.number;
    const isHandedOver = slip.team === current?.command.team && slip.problem === current.given;
    if (isOnShow || isHandedOver) return;
    if (problem) this.changedAt = performance.now();
    form.useCode(code);
    play("scanned");
    redraw();
  }

  /** Android's detector finds nothing, with no error, until it has downloaded its library. So the
   * server is asked too, until the detector has read one code. */
  async read() {
    const found = (await this.detector?.detect(this.video).catch(() => [])) ?? [];
    if (found.length) this.detectorWorks = true;
    if (this.detectorWorks) return found.map(({ rawValue }) => rawValue);
    const texts = await this.readOnServer();
    if (texts?.length) this.detectorWorks = false;
    return texts;
  }

  async readOnServer() {
    if (!this.desk.online) return null;
    const glimpse = pixelsOf(this.video);
    const isStill = this.glimpse && !differs(glimpse, this.glimpse);
    if (isStill && performance.now() - this.sentAt < STILL_EVERY_MS) return null;
    // A moving picture is often blurred, so the first still one after it is sent too.
    [this.glimpse, this.sentAt] = [glimpse, isStill ? performance.now() : -Infinity];
    const frame = canvasOf(this.video, FRAME_WIDTH, FRAME_HEIGHT);
    const jpeg = await new Promise((done) => frame.toBlob(done, "image/jpeg", JPEG_QUALITY));
    const { api } = this.desk.station;
    return (await api.post("/scan", jpeg, { timeoutMs: SERVER_PATIENCE_MS })).codes;
  }
}

function stop(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

async function nativeDetector() {
  const formats = await globalThis.BarcodeDetector?.getSupportedFormats();
  return formats?.includes("qr_code") && new globalThis.BarcodeDetector({ formats: ["qr_code"] });
}

/** All that the viewfinder can show: the whole width, and at most a square's height. */
function canvasOf(video, mostWidth, mostHeight) {
  const { videoWidth, videoHeight } = video;
  const taken = Math.min(videoWidth, videoHeight);
  const scale = Math.min(mostWidth / videoWidth, mostHeight / taken);
  const [width, height] = [Math.round(videoWidth * scale), Math.round(taken * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const top = (videoHeight - taken) / 2;
  canvas.getContext("2d").drawImage(video, 0, top, videoWidth, taken, 0, 0, width, height);
  return canvas;
}

function pixelsOf(video) {
  const canvas = canvasOf(video, 32, 24);
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
}

function differs(pixels, others) {
  return pixels.some((value, at) => Math.abs(value - others[at]) > 48);
}
