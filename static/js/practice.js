// The practice screen. A tap is one request, whose reply holds the result and the next question.
// A result is shown only once the server has stored it; until then the tap is kept and sent again.

const form = document.getElementById("practice");
const card = document.getElementById("card");
const problems = document.getElementById("problems");
const [speak, report] = ["speak", "report"].map((id) => document.getElementById(id));
const KEPT_TAP = "clozewise-tap";
const PATIENCE_MS = 10_000;

let shownAt = performance.now();
let lastBlank;

function notify(kind) {
  for (const notice of document.querySelectorAll("[data-notice]")) {
    notice.hidden = notice.dataset.notice !== kind;
  }
}

const blanks = () => [...card.querySelectorAll(".blank")];

function currentShowing() {
  return card.querySelector("[data-showing]")?.dataset.showing;
}

function cardChanged() {
  shownAt = performance.now();
  card.ariaBusy = "false";
  document.getElementById("progress").value = card.firstElementChild.dataset.answered;
  document.getElementById("announcer").textContent =
    card.querySelector("[data-announce]")?.textContent ?? "";
  report.hidden = !currentShowing();
  speak.hidden = report.hidden || !window.speechSynthesis;
  window.speechSynthesis?.cancel();
  showEvidence();
  card.querySelector("[data-focus]").focus();
  notify(null);
}

// Only the passage's own box scrolls, so that the result stays on the screen.
function showEvidence() {
  const mark = card.querySelector(".passage mark");
  mark?.closest(".paragraphs").scrollTo(0, mark.offsetTop - 40);
}

function post(url, fields) {
  const body = new URLSearchParams(fields);
  const headers = { "X-Card": "1", "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  return fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout?.(PATIENCE_MS) });
}

function postTap({ url, choice, latency, typed = [] }) {
  return post(url, [["choice", choice], ["latency_ms", latency], ...typed.map((t) => ["typed", t])]);
}

function pause(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { once: true });
  });
}

// Tries until the server takes the tap, and gives the new card; or null if the server refuses it.
async function deliver(tap) {
  for (let wait = 500; ; wait = Math.min(2 * wait, 5000)) {
    try {
      const response = await postTap(tap);
      if (response.ok && !response.redirected) return await response.text();
      if (response.status < 500) return null;
      notify("unsaved");
    } catch {
      notify("offline");
    }
    await pause(wait);
  }
}

async function send(button, latency, isResent) {
  const typed = blanks().map((blank) => blank.value);
  const tap = { url: button.formAction, choice: button.value, latency, typed };
  for (const blank of blanks()) blank.readOnly = true;
  card.ariaBusy = "true";
  button.classList.add("chosen");
  sessionStorage.setItem(KEPT_TAP, JSON.stringify(tap));
  const html = await deliver(tap);
  if (html === null) {
    // The sign-in has expired, or the page is stale. Reloading leads to the sign-in page and
    // back, and then the kept tap is sent once more.
    if (isResent) sessionStorage.removeItem(KEPT_TAP);
    return location.reload();
  }
  card.innerHTML = html;
  sessionStorage.removeItem(KEPT_TAP);
  cardChanged();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter.value === "typed" && blanks().every((blank) => !blank.value.trim())) {
    blanks()[0].focus(); // a slip of the finger, since "I don't know" has its own button
  } else if (card.ariaBusy !== "true") {
    send(event.submitter, Math.round(performance.now() - shownAt), false);
  }
});

card.addEventListener("click", (event) => {
  if (event.target.closest("#next")) {
    event.preventDefault();
    card.replaceChildren(card.querySelector("template").content);
    cardChanged();
  }
});

// A letter's button types where the cursor last was, and leaves a phone's keyboard open.
card.addEventListener("focusin", ({ target }) => target.matches(".blank") && (lastBlank = target));
card.addEventListener("mousedown", (event) => {
  if (event.target.matches("[data-letter]")) event.preventDefault();
});
card.addEventListener("click", ({ target }) => {
  if (target.matches("[data-letter]") && !lastBlank.readOnly) {
    const { selectionStart, selectionEnd } = lastBlank;
    lastBlank.setRangeText(target.textContent, selectionStart, selectionEnd, "end");
    lastBlank.focus();
  }
});

// Enter goes on to the next empty blank, and checks the answer when there is none.
function onKeyInBlank(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const empty = blanks().slice(blanks().indexOf(event.target) + 1).find((blank) => !blank.value);
  if (empty || event.repeat) event.preventDefault();
  empty?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".blank")) return onKeyInBlank(event);
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat || problems.open) return;
  if (/^[1-9]$/.test(event.key)) {
    card.querySelectorAll(".option")[event.key - 1]?.click();
  } else if (event.key === "Enter" && !event.target.closest("a, button, summary")) {
    event.preventDefault();
    card.querySelector("#next, #more")?.click();
  }
});

speak.addEventListener("click", () => {
  const utterance = new SpeechSynthesisUtterance(card.querySelector(".sentence").textContent);
  utterance.lang = "en";
  utterance.rate = 0.9;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
});

report.addEventListener("click", () => {
  problems.returnValue = "";
  problems.showModal();
});

problems.addEventListener("close", async () => {
  if (problems.returnValue) {
    const url = report.dataset.url.replace("/0/", `/${currentShowing()}/`);
    const response = await post(url, { problem: problems.returnValue }).catch(() => null);
    notify(response?.status === 204 ? "reported" : "unreported");
  }
});

cardChanged();

const kept = JSON.parse(sessionStorage.getItem(KEPT_TAP));
const keptButton = [...card.querySelectorAll("button")].find(
  (button) => button.formAction === kept?.url && button.value === kept.choice,
);
if (keptButton) {
  blanks().forEach((blank, place) => (blank.value = kept.typed[place]));
  send(keptButton, kept.latency, true);
} else if (kept) {
  // Its question is no longer the one on the screen, but the answer still counts.
  deliver(kept).then(() => {
    if (card.ariaBusy === "true") return; // a newer tap is being kept
    sessionStorage.removeItem(KEPT_TAP);
    notify(null);
  });
}
