// Starts the page, and shows the view that the address names.

import * as api from "./api.js";
import { attempt, part } from "./dom.js";
import { startEvolve } from "./lab/evolve.js";
import { startPlay } from "./play/play.js";
import * as storage from "./storage.js";

const VIEWS = ["play", "evolve", "about"];

function showView() {
  const wanted = VIEWS.find((view) => location.hash === `#${view}`) ?? "play";
  for (const view of VIEWS) {
    part(`${view}-view`).hidden = view !== wanted;
    const link = document.querySelector(`nav a[href="#${view}"]`);
    if (link) link.ariaCurrent = view === wanted ? "page" : null;
  }
}

addEventListener("hashchange", showView);
showView();
attempt(async () => {
  const { boards, given } = await api.boards();
  // A board from the command line comes first, but a reload stays where the player was.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const [named, current] = [given === null ? null : boards[given], storage.problem("current")];
  await startPlay(boards, navigation?.type === "reload" ? (current ?? named) : (named ?? current));
  await startEvolve(boards, given ?? 0);
});
