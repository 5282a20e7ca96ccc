// What the client uses although the oldest supported browsers lack it.

// It came in Chrome 116, Firefox 124 and Safari 17.4.
AbortSignal.any ??= (signals) => {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort(signal.reason);
    signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
};
