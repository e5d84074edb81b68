apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [nodes.yaml, init.yaml, workload.yaml]
images:
  # Where you pushed the image.
  - name: caucus
    newName: registry.example.com/caucus
    newTag: 0.1.0
