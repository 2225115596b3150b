apiVersion: apps/v1
kind: Deployment
metadata:
  name: forewarn-console
spec:
  replicas: 2
  selector:
    matchLabels: {app: forewarn-console}
  template:
    metadata:
      labels: {app: forewarn-console}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: forewarn-console}
      containers:
        - name: forewarn
          image: forewarn
          args: [console.jar]
          ports:
            - {name: http, containerPort: 8084}
          envFrom:
            - configMapRef: {name: forewarn}
          env:
            - name: FOREWARN_URL
              valueFrom:
                configMapKeyRef: {name: forewarn, key: FOREWARN_PUBLIC_URL}
            - name: FOREWARN_OIDC_CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: forewarn-keys, key: oidc, optional: true}
          startupProbe:
            httpGet: {path: /ui/sign-in, port: http}
            periodSeconds: 3
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /ui/sign-in, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /ui/sign-in, port: http}
            periodSeconds: 3
            timeoutSeconds: 2
---
apiVersion: v1
kind: Service
metadata:
  name: forewarn-console
spec:
  selector: {app: forewarn-console}
  ports:
    - {name: http, port: 8084, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: forewarn-console
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: forewarn-console}
