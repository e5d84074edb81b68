# Three nodes on three machines. docs/deployment.md has the steps.
apiVersion: v1
kind: Service
metadata:
  name: caucus
spec:
  clusterIP: None
  # Nodes become ready by reaching each other, so their names must resolve before that.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: caucus
  ports:
    - { name: grpc, port: 7400 }
    - { name: http, port: 7401 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: caucus
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: caucus
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: caucus
spec:
  serviceName: caucus
  # Fixed once the cluster is founded. init.yaml lists the same pods.
  replicas: 3
  # No node is ready alone, so none may wait for the one before it.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: caucus
  template:
    metadata:
      labels:
        app.kubernetes.io/name: caucus
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: caucus
      securityContext:
        runAsNonRoot: true
        fsGroup: 7400
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: node
          image: caucus
          args: [node, --listen, "0.0.0.0:7400", --data, /data]
          env:
            - { name: CAUCUS_HTTP, value: "0.0.0.0:7401" }
          ports:
            - { name: grpc, containerPort: 7400 }
            - { name: http, containerPort: 7401 }
          # No CPU limit: a throttled node stalls, and its holders lose their permits.
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            timeoutSeconds: 3
            failureThreshold: 120
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 3
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 3
          lifecycle:
            preStop:
              exec:
                # A node is named after its pod's ordinal.
                command:
                  - bash
                  - -c
                  - caucus drain "${HOSTNAME##*-}" --endpoints 127.0.0.1:7400 --timeout 45s
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: credentials, mountPath: /credentials, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: credentials
          secret: { secretName: caucus-nodes, defaultMode: 0440 }
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
