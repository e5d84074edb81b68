<!-- The protocols and values of JGroups' TCP stack, but on loopback, at given ports, and without diagnostics. -->
<config xmlns="urn:org:jgroups">
  <TCP bind_addr="127.0.0.1" bind_port="${bench.port}" port_range="0" sock_conn_timeout="300ms"
      tcp_nodelay="true" diag.enabled="false"/>
  <TCPPING async_discovery="true" initial_hosts="${bench.hosts}" port_range="0"/>
  <MERGE3 min_interval="10s" max_interval="30s"/>
  <FD_SOCK2 bind_addr="127.0.0.1" offset="1" port_range="1"/>
  <FD_ALL3 timeout="${bench.timeout}" interval="${bench.interval}"/>
  <VERIFY_SUSPECT2 timeout="${bench.verify}"/>
  <BARRIER/>
  <pbcast.NAKACK2 use_mcast_xmit="false"/>
  <UNICAST3/>
  <pbcast.STABLE desired_avg_gossip="50s" max_bytes="4M"/>
  <pbcast.GMS join_timeout="2s"/>
  <MFC max_credits="2M" min_threshold="0.4"/>
  <UFC max_credits="2M" min_threshold="0.4"/>
  <FRAG2 frag_size="60K"/>
</config>
