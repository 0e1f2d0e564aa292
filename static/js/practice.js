// Measure how long the learner looked at a question.

let shownAt = performance.now();

document.addEventListener("htmx:afterSwap", () => {
  shownAt = performance.now();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") {
    detail.parameters.latency_ms = Math.round(performance.now() - shownAt);
  }
});
