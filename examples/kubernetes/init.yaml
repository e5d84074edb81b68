# Founds the cluster, or lets a node that has lost its volume join again. It is safe to repeat.
apiVersion: batch/v1
kind: Job
metadata:
  name: caucus-init
spec:
  # It removes itself, so that the next `kubectl apply` runs it again.
  ttlSecondsAfterFinished: 60
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 7400
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: init
          image: caucus
          args:
            - init
            - caucus-0.caucus:7400,caucus-1.caucus:7400,caucus-2.caucus:7400
            - --topology=complete:0,1,2
            - --timeout=5m
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: credentials, mountPath: /credentials, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: credentials
          secret: { secretName: caucus-nodes, defaultMode: 0440 }
        - name: tmp
          emptyDir: {}
