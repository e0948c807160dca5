// One subject of each further kind. With params.wrong, each makes one mistake.
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const kinds = {
  // Predicts the weighted mean.
  estimator({ y, queries, sample_weight }, wrong) {
    if (typeof y[0] !== "number") throw new Error("numbers only");
    const weights = y.map((_, n) => (sample_weight && !wrong ? sample_weight[n] : 1));
    return { predict: queries.map(() => sum(y.map((v, n) => v * weights[n])) / sum(weights)) };
  },

  // Always takes the first mistake.
  pocket({ X, y, updates, sample_weight }, wrong) {
    if (sample_weight) throw new Error("no weights");
    const rows = X.map((x) => [1, ...x]);
    const sign = (w, x) => (sum(x.map((v, i) => v * w[i])) > 0 ? 1 : -1);
    const mistakes = (w) => [...y.keys()].filter((n) => sign(w, rows[n]) !== y[n]);
    let w = rows[0].map(() => 0), best = w;
    for (let t = 0; t < updates && mistakes(w).length; t++) {
      const n = mistakes(w)[0];
      w = w.map((v, i) => v + y[n] * rows[n][i]);
      if (wrong || mistakes(w).length < mistakes(best).length) best = w;
    }
    return best;
  },

  nash({ A, B }, wrong) {
    if (A.length > 1) throw new Error("only games of one row");
    const best = B[0].indexOf(Math[wrong ? "min" : "max"](...B[0]));
    return [[1], B[0].map((_, j) => +(j === best))];
  },

  game({ game: { instances, classifier: u, moves } }, wrong) {
    if (moves.length) throw new Error("only games without moves");
    const a = u.true_positive - u.false_negative, b = u.true_negative - u.false_positive;
    const flags = ({ positive, negative }) => (wrong ? positive > negative : a * positive > b * negative);
    return {
      flag: Object.fromEntries(Object.entries(instances).map(([x, mass]) => [x, +flags(mass)])),
      play: Object.keys(instances).map((x) => ({ from: x, to: x, probability: 1 })),
    };
  },
};

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, kind, params, ...request } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ id, result: kinds[kind](request, params.wrong) }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: error.message }));
  }
});
