/** What each byte of the outputs and scratch holds before a plain launch. As a float, 0x3f3f3f3f is about 0.75. */
export const STARTS = { zeroed: 0x00, used: 0x3f };
