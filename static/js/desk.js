// Conveniences on the teacher's pages. The server checks everything again.

// `zone` is the browser's, from page.js.
const zones = document.querySelector("[data-guess-zone] [name=time_zone]");
if (zones && [...zones.options].some((option) => option.value === zone)) {
  zones.value = zone;
}

// Refuse an oversized text or file before it is sent.
document.addEventListener("input", ({ target }) => {
  if (target.dataset.mostBytes) {
    const { size } = target.files?.[0] ?? new Blob([target.value]);
    target.setCustomValidity(size > target.dataset.mostBytes ? target.dataset.tooLarge : "");
  }
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  }
});

document.querySelector("#print")?.addEventListener("click", () => print());

function showTrouble(kind) {
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== kind;
  }
}

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  showTrouble(xhr.status === 0 ? "offline" : xhr.status >= 400 ? "refused" : null);
});
