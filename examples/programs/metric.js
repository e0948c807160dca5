// The weighted 0/1 error, served to `learnlaws verify 'exec:node metric.js' --as metric`.
const lines = require("node:readline").createInterface({ input: process.stdin });

function errorRate({ y_true, y_pred, sample_weight }) {
  let wrong = 0, total = 0;
  y_true.forEach((truth, n) => {
    if (Array.isArray(truth) || Array.isArray(y_pred[n])) throw new Error("labels only");
    const weight = sample_weight ? sample_weight[n] : 1;
    wrong += weight * (truth !== y_pred[n]);
    total += weight;
  });
  return wrong / total;
}

lines.on("line", (line) => {
  const request = JSON.parse(line);
  try {
    console.log(JSON.stringify({ id: request.id, result: errorRate(request) }));
  } catch (error) {
    console.log(JSON.stringify({ id: request.id, error: error.message }));
  }
});
