"""A nightly refresh in Airflow 3. Retrying is safe, since a failed build publishes nothing."""

from datetime import datetime, timedelta

from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator
from airflow.sdk import DAG

HOME = "/opt/conceito"

with DAG(
    "conceito", schedule="30 2 * * *", start_date=datetime(2027, 1, 1), catchup=False, max_active_runs=1
):
    SparkSubmitOperator(
        task_id="refresh",
        conn_id="spark_default",
        application=f"{HOME}/jobs/build.py",
        application_args=[
            "s3a://news/corpus",
            "-o",
            "s3a://news/thesaurus",
            "-c",
            f"{HOME}/conf/nightly.toml",
        ],
        py_files=f"{HOME}/dist/conceito.zip",
        conf={"spark.pyspark.driver.python": f"{HOME}/.venv/bin/python", "spark.log.level": "WARN"},
        retries=2,
        retry_delay=timedelta(minutes=15),
    )
