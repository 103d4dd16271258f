function value = setting(name, otherwise_value)
    % SETTING  The number in the environment's GPULAB_TEST_NAME, if there is one.
    value = str2double(getenv(['GPULAB_TEST_' name]));
    value(isnan(value)) = otherwise_value;
end
