# MongoDB and Kafka are yours to supply. docs/deploy.md has the two secrets that this needs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [registry.yaml, notification.yaml, migration.yaml, console.yaml, ingress.yaml, backup.yaml]
patches:
  - path: pod.yaml
    target: {kind: Deployment}
images:
  - {name: forewarn, newName: registry.example.com/forewarn, newTag: 0.1.0}
configMapGenerator:
  - name: forewarn
    literals:
      - FOREWARN_PUBLIC_URL=https://forewarn.example.com
      - FOREWARN_REGISTRY_URL=http://forewarn-registry:8081
      - FOREWARN_MIGRATION_URL=http://forewarn-migration:8083
