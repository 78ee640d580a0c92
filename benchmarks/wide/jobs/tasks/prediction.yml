# Both load a model that was fitted beforehand. A plan scores an output, so ours copies the file too.
input: clients.csv
needs: [model]
output: out/predictions.csv
ways: [plain, kedro]
plain: |
  import json, pathlib, pandas, skops.io
  features = json.loads(pathlib.Path("model/model.json").read_text())["features"]
  trees = skops.io.load("model/trees.skops", trusted=[
      "functools.partial",
      "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
      "sklearn.utils.validation.check_array",
  ])
  clients = pandas.read_csv("clients.csv")
  matrix = clients[list(features)]
  for name, categories in features.items():
      if categories:
          matrix[name] = matrix[name].map({value: code for code, value in enumerate(categories)})
  clients[["Deposit_1_scores", "Deposit_2_scores"]] = trees.predict_proba(matrix.to_numpy(float))
  clients.to_csv("out/predictions.csv", index=False)
kedro:
  conf/base/catalog_orders.yml: |
    given: {type: kedro_dataprep.datasets.FileDataset, path: ../clients.csv}
    result: {type: kedro_dataprep.datasets.FileDataset, path: ../out/result.csv, profile: false}
  conf/base/variables.yml: |
    root: {type: path, default: data}
    work: {type: path, default: ..}
  conf/base/plans.yml: |
    inference:
      pipeline: orders
      tasks:
        - name: predict
          url: embedded
          headers: {Authorization: "Bearer {{ env.PREDICTION_TOKEN }}"}
          body:
            modelId: bank-marketing
            modelRegion: us-central1
            inputUri: "{{ outputs.result.location }}"
            outputUri: "{{ var.work }}/out"
          timeout: 3600
          embedded:
            training_data: "{{ var.work }}/model/training.csv"
            label: Deposit
            model: "{{ var.work }}/model"
