// SPDX-License-Identifier: MIT

// How far ahead of the speakers the samples are queued, in seconds.
const USUAL_LEAD = 0.06;
const LONGEST_LEAD = 0.25;

/**
 * Queues each block of the emulator's samples behind the last.
 * @param {import("./player.js").Pc} pc
 * @param {AudioContext} audio
 */
export function playSound(pc, audio) {
  let end = 0;
  pc.events().onSoundPush((samples) => {
    // An emulator that catches up after a stall would otherwise leave the sound late for good.
    if (samples.length === 0 || end > audio.currentTime + LONGEST_LEAD) return;
    if (end <= audio.currentTime) end = audio.currentTime + USUAL_LEAD;
    const buffer = audio.createBuffer(1, samples.length, pc.soundFrequency());
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(end);
    end += buffer.duration;
  });
}
