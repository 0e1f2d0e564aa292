// On every page: tell the server the time zone, and say so when a request fails.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

function showTrouble(kind) {
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== kind;
  }
}

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  showTrouble(xhr.status === 0 ? "offline" : xhr.status >= 400 ? "refused" : null);
});
