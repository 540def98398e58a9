// Opens links that releases wrote into their address bar. Between them they have every version, key and tab.
// They must never be changed. The counts of the square and the star are published; the others are by brute force.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PAGE, launch } from "./browser.js";
import { controls as onPage } from "./controls.js";

const browser = await launch();
after(() => browser.close());

/** How the tests find things on the page, which may change with its design. */
function controls(page) {
  const { press, shows, holds, counts, chooses } = onPage(page);
  const hidden = (role, name) => page.getByRole(role, { name, includeHidden: true });
  return {
    press: async (name) => {
      await press(name === "Finish line" ? "Bring" : "Play");
      await press(name);
    },
    goesTo: async (tab) => {
      await press("Bring");
      await chooses(tab);
      await press("Play");
    },
    hasChosen: (name) => shows(() => hidden("radio", name).isChecked(), true),
    hasTicked: (name, isTicked) => shows(() => hidden("checkbox", name).isChecked(), isTicked),
    hasField: (label, value) => shows(() => page.getByLabel(label).inputValue(), value),
    // In cell order, with the givens in brackets.
    hasCells: holds,
    // The first counts, from that of all solutions on.
    hasCounts: async (...wanted) => assert.deepEqual((await counts()).slice(0, wanted.length).map((text) => Number(text.replace(/\D/g, ""))), wanted),
  };
}

function opens(name, link, body) {
  test(`a released link opens with ${name}`, async () => {
    const [page, faults] = [await browser.newPage(), []];
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(PAGE + link);
    await page.locator(".cell input").first().waitFor();
    await body(controls(page), page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

opens("a kind of square", "#square:4:pandiagonal", ({ hasCounts }) => hasCounts(384, 96, 48));

opens("a kind of star", "#star:8/3", ({ hasCounts }) => hasCounts(1792, 224, 112));

opens(
  "its numbers and what was typed",
  "#v=1&figure=wheel%3A2&values=-1%2F2%2C+1%2F2&sum=1%2F2&repeats=1&entries=__-1%2F2",
  async ({ hasChosen, hasCells, hasCounts, press }) => {
    await hasChosen("Pick");
    await hasCells("_ _ -1/2 _ _");
    await hasCounts(1);
    await press("Clear");
    await hasCells("_ _ _ _ _");
    await hasCounts(5);
  },
);

opens(
  "its options and its seed",
  "#v=1&up_to=structure&difficulty=expert&seed=1&number=6&paper=letter",
  async ({ hasField, press }, page) => {
    await hasField("Symmetry", "structure");
    await hasField("On the sheet", "6");
    await hasField("Paper", "letter");
    await press("New puzzle");
    await page.getByText("This expert puzzle has exactly one solution. Its seed is 1.").first().waitFor();
  },
);

opens(
  "a new puzzle and its sum",
  "#v=1&figure=triangle%3A4&puzzle_given=A%3D3%2CC%3D1%2CD%3D5%2CG%3D6&puzzle_sum=19&entries=_9&seed=5",
  async ({ hasCells, hasCounts }, page) => {
    await hasCells("[3] 9 [1] [5] _ _ [6] _ _");
    await hasCounts(1);
    assert.match(await page.locator("#lines").textContent(), /19/);
  },
);

opens(
  "the solution on show, and steps on from it",
  "#v=1&figure=pinwheel&shown=1_4_3_8_7_6_2_5&step=3&steps=12&up_to=rotations",
  async ({ hasCells, press }, page) => {
    await hasCells("1 4 3 8 7 6 2 5");
    assert.match(await page.locator("#which").textContent(), /\b3\b.*\b12\b/);
    await press("Next");
    await hasCells("1 6 3 5 4 8 2 7");
  },
);

opens(
  "a pasted grid with margins and a mark for blanks",
  "#v=1&source=paste&text=0%091%090%098%0A0%090%090%0913%0A6%097%098&from=grid&margins=1&blank=0",
  async ({ hasChosen, hasField, hasCells, hasCounts }) => {
    await hasChosen("Paste");
    await hasField("Read as", "grid");
    await hasCells("_ [1] _ _ _ _");
    await hasCounts(2);
  },
);

opens("a pasted graph", "#v=1&source=paste&text=Cl&from=graph6&labelling=edge-magic", ({ hasCounts }) => hasCounts(48));

opens(
  "a pasted puzzle file",
  "#v=1&source=paste&text=title+%3D+%22Tom+%26+Zo%C3%AB%2C+100%25+%231%22%0Alines+%3D+%5B%22A+C+E%22%2C+%22B+C+D%22%5D%0Arules+%3D+%5B%22A+%2B+1+%3C+E%22%5D",
  async ({ hasCounts }, page) => {
    await page.getByRole("heading", { name: "Tom & Zoë, 100% #1" }).waitFor();
    await hasCounts(8);
  },
);

opens(
  "a drawing and the line being joined",
  "#v=1&source=draw&tool=join&cells=14.24.25.26.36&lines=14.25.36&joining=24.25.26",
  async ({ hasChosen, hasCounts, press }) => {
    await hasChosen("Draw");
    await hasChosen("Join into lines");
    await hasCounts(120);
    await press("Finish line");
    await hasCounts(24, 6, 3);
  },
);

// The same work on all three tabs, saved once from Draw and once from Pick.
const WORK = { Pick: ["[3] 9 [1] [5] _ _ [6] _ _", 1], Paste: ["_ 4 _ _", 2], Draw: ["_ _ 3 _ _", 8] };
const FROM = {
  Draw: "#v=1&source=draw&figure=triangle%3A4&text=A+%2B+B+%3D+C+%2B+D&tool=join&cells=14.24.25.26.36&lines=14.25.36-24.25.26&entries=__3&aside_pick=A%3D3%2CC%3D1%2CD%3D5%2CG%3D6%7C19%7C_9&aside_paste=%7C%7C_4&seed=5",
  Pick: "#v=1&figure=triangle%3A4&text=A+%2B+B+%3D+C+%2B+D&tool=join&cells=14.24.25.26.36&lines=14.25.36-24.25.26&puzzle_given=A%3D3%2CC%3D1%2CD%3D5%2CG%3D6&puzzle_sum=19&entries=_9&aside_paste=%7C%7C_4&aside_draw=%7C%7C__3&seed=5",
};
for (const [from, link] of Object.entries(FROM)) {
  opens(`the work on the tabs beside ${from}`, link, async ({ hasChosen, goesTo, hasCells, hasCounts }) => {
    await hasChosen(from);
    for (const [tab, [cells, count]] of Object.entries(WORK)) {
      await goesTo(tab);
      await hasCells(cells);
      await hasCounts(count);
    }
  });
}

opens(
  "the rules, marks and grade of version 2, and the work beside them",
  "#v=2&figure=circle%3A8&text=2%2C7%2C%0A%2C5%2C%0A%2C%2C&extension=csv&grid_lines=rows%2Ccolumns&pencil=1&totals=primes&operation=sum&rules=B+%3C+H&puzzle_given=A%3D1&grade=easy&marks=_2+4&aside_paste=sum%3D15%26entries%3D__6",
  async ({ hasCells, hasCounts, hasTicked, goesTo }, page) => {
    await hasCells("[1] _ _ _ _ _ _ _");
    await hasCounts(2);
    assert.match(await page.locator("#puzzle").textContent(), /easy.*2 4/s);
    await goesTo("Paste");
    await hasCells("[2] [7] 6 _ [5] _ _ _ _");
    await hasTicked("Skip text", false);
    await hasCounts(1);
  },
);

opens(
  "the sum that version 2 used, though it showed another",
  "#v=2&figure=triangle%3A4&sum=20&puzzle_given=A%3D3%2CC%3D1%2CD%3D5%2CG%3D6&puzzle_sum=19",
  async ({ hasCounts }, page) => {
    await hasCounts(1);
    assert.equal(await page.locator("[name=sum]").inputValue(), "19");
  },
);

const WITH_PROSE = "text=Grandma+found+this+in+a+cracker+in+1987.%0A2+7+_%0A_+5+_%0A_+_+_";
for (const link of [`#v=1&source=paste&${WITH_PROSE}`, `#v=2&source=paste&${WITH_PROSE}`, `#v=2&${WITH_PROSE}`]) {
  opens(`words that were passed over: ${link.split("&text")[0]}`, link, async ({ goesTo, hasCells, hasTicked, hasCounts }) => {
    await goesTo("Paste");
    await hasCells("[2] [7] _ _ [5] _ _ _ _");
    await hasTicked("Skip text", true);
    await hasCounts(1);
  });
}

// Each of these is now doubted: as a square cut short, or as a grid with totals.
const AS_WRITTEN = {
  "text=1%2C%2C%2C%0A%2C5%2C%2C%0A%2C%2C%2C7&extension=csv": "[1] _ _ _ _ [5] _ _ _ _ _ [7]",
  "text=Grandma+found+this+in+a+cracker+in+1987.%0A1+_%0A_+_": "[1] _ _ _",
  "text=_+_+15%0A_+_+15%0A15+15+_": "_ _ [15] _ _ [15] [15] [15] _",
};
for (const [keys, cells] of Object.entries(AS_WRITTEN)) {
  opens(`a grid at the size in which it was written: ${cells}`, `#v=2&source=paste&${keys}`, ({ hasCells }) => hasCells(cells));
}

opens(
  "the letters of a drawing in version 3",
  "#v=3&source=draw&cells=14.23.25.26.36&lines=14.25.36-23.25.26&names=AFCDE&rules=F+%3C+E&entries=__3",
  async ({ hasCounts }, page) => {
    assert.match(await page.locator("#lines").textContent(), /F \+ C \+ D/);
    await hasCounts(4);
  },
);

opens(
  "the pool of a new puzzle in version 3",
  "#v=3&figure=pyramid%3A2&puzzle_given=B%3D5&puzzle_values=1..10&puzzle_repeats=1",
  ({ hasCounts }) => hasCounts(5),
);

opens(
  "the size and skipped text of version 3",
  "#v=3&source=paste&text=Grandma+found+this+in+a+cracker+in+1987.%0A2%2C7%0A%2C5&size=3x3&skip_text=1",
  ({ hasCells }) => hasCells("[2] [7] _ _ [5] _ _ _ _"),
);

opens(
  "the groups, totals, names and play of version 4",
  "#v=4&source=draw&cells=A+3+1%3BF+1+2%3BC+3+2%3BD+4+2%3BE+3+3&removed=B+2+2&lines=A+C+E+%3D+9%3B%28B+F+C+D%29+%3D+9&puzzle_given=C%3D3&entries=A%3D1&marks=D%3D2+4",
  async ({ hasCells, hasCounts }, page) => {
    await hasCells("1 _ [3] _ _");
    await hasCounts(2);
    assert.equal(await page.locator(".cell[data-name=D] small").textContent(), "2 4");
  },
);

opens(
  "a tracing of version 4",
  "#v=4&source=trace&cells=A+402+198%3BB+255+349%3BC+400+352%3BD+551+350%3BE+397+503&lines=A+C+E%3BB+C+D",
  ({ hasCounts }) => hasCounts(24, 6, 3),
);

opens(
  "the totals of a template, and a given that was taken away, in version 4",
  "#v=4&source=paste&text=grid+%3D+%229+3+_%5Cn_+_+_%5Cn_+_+_%22%0Alines+%3D+%22blocks+2x2+%3D+%3F%22&puzzle_given=r1c1%3Dany%2Cr3c1%3D2&puzzle_totals=r1c1%2Br1c2%2Br2c1%2Br2c2%3D17+r1c2%2Br1c3%2Br2c2%2Br2c3%3D19+r2c1%2Br2c2%2Br3c1%2Br3c2%3D21+r2c2%2Br2c3%2Br3c2%2Br3c3%3D25",
  async ({ hasCells, hasCounts }) => {
    await hasCells("_ [3] _ _ _ _ [2] _ _");
    await hasCounts(1);
  },
);
