# A backup each night, onto a volume of its own. Nothing deletes the old ones.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: forewarn-backup
spec:
  schedule: "17 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # One that hangs must not hold up the next night's.
      activeDeadlineSeconds: 21600
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          volumes:
            - {name: tmp, emptyDir: {}}
            - name: backups
              persistentVolumeClaim: {claimName: forewarn-backups}
          containers:
            - name: forewarn
              image: forewarn
              args: [forewarn.jar, backup, /backups/$(POD).zip]
              envFrom:
                - configMapRef: {name: forewarn}
                - secretRef: {name: forewarn-engines}
              env:
                - name: POD
                  valueFrom:
                    fieldRef: {fieldPath: metadata.name}
              resources:
                requests: {cpu: 250m, memory: 512Mi}
                limits: {memory: 512Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: tmp, mountPath: /tmp}
                - {name: backups, mountPath: /backups}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: forewarn-backups
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 20Gi}
