// Runs in the bare page and in Triplet alike, before their own scripts. Every time is in milliseconds.
{
  const byId = (/** @type {string} */ id) => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
  const result = () => byId("output")?.value ?? byId("output")?.textContent ?? "";

  /**
   * The time at which the first frame where `isShown()` holds has been painted.
   * @param {() => boolean} isShown @returns {Promise<number>}
   */
  const painted = (isShown) =>
    new Promise((resolve) => {
      const frame = () => {
        if (!isShown()) return void requestAnimationFrame(frame);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
      };
      requestAnimationFrame(frame);
    });

  /** From the next press of `key` until `isShown()`. @param {string} key @param {() => boolean} isShown */
  const fromKey = (key, isShown) =>
    new Promise((resolve) => {
      const pressed = (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== key) return;
        removeEventListener("keydown", pressed, true);
        painted(isShown).then((time) => resolve(time - event.timeStamp));
      };
      addEventListener("keydown", pressed, true);
    });

  const probes = {
    /** Types as soon as there is an input, as an impatient user would. Gives the times to a result, a breakdown and a finding. */
    load: location.search.includes("load")
      ? painted(() => !!byId("input")).then(() => {
          byId("input").value = "https://example.com/?team=Red%2520Sox";
          byId("input").dispatchEvent(new Event("input", { bubbles: true }));
          const shows = (/** @type {string} */ selector) => painted(() => !byId("breakdown") || !!document.querySelector(selector));
          return Promise.all([painted(() => result().endsWith("Red%20Sox")), shows("#field-value-0"), shows("#findings .finding")]);
        })
      : null,

    paste: (/** @type {string} */ start) => fromKey("v", () => result().startsWith(start)),

    /** Until the key shows at the end of the result, and at the end of the breakdown's last value if there is one. */
    keystroke: (/** @type {string} */ key) =>
      Promise.all([
        fromKey(key, () => result().endsWith(key)),
        fromKey(key, () => (byId("field-value-29")?.value ?? result()).endsWith(key)),
      ]),

    /** The longest time for which the main thread did not answer, until `isDone()`. @param {() => boolean} isDone @returns {Promise<number[]>} */
    longestTask: (isDone) =>
      new Promise((resolve) => {
        let [last, longest] = [performance.now(), 0];
        const started = last;
        const tick = () => {
          longest = Math.max(longest, performance.now() - last);
          last = performance.now();
          if (isDone()) resolve([longest, last - started]);
          else setTimeout(tick, 2);
        };
        tick();
      }),

    /** From the choice of a file: the number of links, the times of the table's steps, and the longest pause. */
    table: async () => {
      await new Promise((resolve) => addEventListener("change", resolve, { capture: true, once: true }));
      const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
      const title = () => find("#links h2").innerText;
      const timed = async (/** @type {() => void} */ act, /** @type {() => unknown} */ isShown) => {
        const start = performance.now();
        act();
        return (await painted(() => !!isShown())) - start;
      };
      const search = (/** @type {string} */ text) => {
        byId("links-search").value = text;
        byId("links-search").dispatchEvent(new Event("input"));
      };
      let isDone = false;
      const pauses = probes.longestTask(() => isDone);
      const first = await timed(() => {}, () => find("#links td"));
      const all = first + (await timed(() => {}, () => !find("progress")));
      const count = title().split(" ")[0];
      const searched = await timed(() => search("ab"), () => !title().startsWith(count));
      await timed(() => search(""), () => title().startsWith(count) && find("#links td").innerText === "1");
      const counted = await timed(() => find("th[data-column=path] button").click(), () => find(".counted"));
      const sorted = await timed(() => find(".values .button + .button").click(), () => find("#links td").innerText !== "1");
      isDone = true;
      return [count, [first, all, searched, counted, sorted, (await pauses)[0]]];
    },

    /** The median of several runs. @param {() => unknown} run */
    time: (run) => {
      const times = Array.from({ length: 11 }, () => {
        const start = performance.now();
        run();
        return performance.now() - start;
      });
      return times.sort((a, b) => a - b)[5];
    },
  };
  Object.assign(window, { probes });
}
