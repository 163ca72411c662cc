// A volunteer looks at the paper, not at the phone: so each fate of an entry has its own sound.

import { recall, remember } from "../shared/storage.js";

const TUNES = {
  confirmed: { wave: "sine", hertz: [880, 1320], seconds: 0.09 },
  waiting: { wave: "triangle", hertz: [587], seconds: 0.14 },
  scanned: { wave: "square", hertz: [1760], seconds: 0.04 },
  announced: { wave: "triangle", hertz: [784, 659, 523], seconds: 0.22 },
  refused: { wave: "sawtooth", hertz: [196, 147], seconds: 0.2 },
};

let audio;
let muted = recall("muted") === true;

export function isMuted() {
  return muted;
}

export function toggleSound() {
  muted = !muted;
  remember("muted", muted);
}

/** A browser lets sound begin only during a tap or a key press. */
export function wakeSound() {
  if (!audio && window.AudioContext) audio = new AudioContext();
  // An iPhone's silent switch mutes a page unless its sound counts as playback.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  // After a call or a sleep, an iPhone's state is "interrupted" and not "suspended".
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

export function play(fate) {
  if (!audio || !TUNES[fate]) return;
  if (fate === "refused") navigator.vibrate?.([120, 60, 120]);
  if (!muted) playTune(TUNES[fate]);
}

export const isSoundAwake = () => audio?.state === "running";

export function playTune({ wave, hertz, seconds }) {
  hertz.forEach((frequency, at) => {
    const start = audio.currentTime + at * seconds;
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.01, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  });
}
